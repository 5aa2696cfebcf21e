// The tools above the map, and the choices that each has.

import { button, byId, element, inputById, isTaken } from "../../../crates/report/viewer/dom.js";
import type { Grid } from "../../../crates/report/viewer/view.js";
import type { Viewer } from "../../../crates/report/viewer/viewer.js";
import type { History } from "./history.ts";
import { settingsOf, tableOf, withEntry } from "./legend.ts";
import { Sheet } from "./sheet.ts";

interface Description {
  key: string;
  /** The element that has its choices, without `-choices`. */
  choices: string;
  /** What it paints, in the words of a legend. */
  role?: () => string;
  paintsLines?: boolean;
}

const entered = (id: string) => inputById(id).value.trim() || inputById(id).placeholder;

const TOOLS: Record<string, Description> = {
  Look: { key: "v", choices: "look" },
  Wall: { key: "w", choices: "size", role: () => "wall", paintsLines: true },
  Floor: { key: "f", choices: "size", role: () => "floor", paintsLines: true },
  Start: { key: "s", choices: "size", role: () => "start" },
  Exit: { key: "e", choices: "size", role: () => "exit" },
  Key: { key: "k", choices: "kind", role: () => `key ${entered("kind")}` },
  Door: { key: "d", choices: "kind", role: () => `door ${entered("kind")}` },
  Ledge: { key: "l", choices: "ledge", role: () => `one-way ${entered("direction")}`, paintsLines: true },
  Switch: { key: "t", choices: "switch", role: () => `${entered("effect")} ${entered("flag")}` },
  Gate: { key: "g", choices: "gate", role: () => `when ${entered("condition")}`, paintsLines: true },
  Block: { key: "b", choices: "block", role: () => "block" },
  Plate: { key: "a", choices: "plate", role: () => `${entered("presser")} ${entered("plate")}` },
  Ice: { key: "i", choices: "ice", role: () => "ice", paintsLines: true },
  Teleport: { key: "o", choices: "teleport", role: () => `${entered("teleport-end")} ${entered("teleport")}` },
  Reset: { key: "x", choices: "reset", role: () => "resets" },
  Walk: { key: "p", choices: "walk" },
};

export class Tools {
  tool = "Look";
  #sheet: Sheet | undefined;

  constructor(
    readonly history: History,
    readonly viewer: Viewer,
    readonly chosen: () => void,
  ) {
    for (const [tool, { key }] of Object.entries(TOOLS)) {
      const choice = button(() => this.#choose(tool), element("i", { className: tool.toLowerCase() }), tool);
      byId("tools").append(Object.assign(choice, { title: `${tool} (${key.toUpperCase()})` }));
    }
    document.addEventListener("keydown", (event) => {
      const tool = Object.keys(TOOLS).find((tool) => TOOLS[tool].key === event.key);
      if (tool && !isTaken(event) && !byId("maze-page").hidden) this.#choose(tool);
    });
    byId("kind").oninput = () => this.#showSpending();
    byId("spent").onchange = () => {
      const { project } = history;
      const legend = withEntry(project.legend, "keys", entered("kind"), { spent: inputById("spent").checked });
      history.change({ ...project, legend });
    };
    for (const id of ["rows", "columns"]) byId(id).onchange = () => this.#resize();
  }

  /** Whether the level is text that can be painted on. */
  get hasSheet(): boolean {
    return this.#sheet !== undefined;
  }

  get canPaint(): boolean {
    const placesEnd = ["start", "exit"].includes(this.role) && Boolean(this.viewer.data?.grid);
    return this.role !== "" && (this.hasSheet || placesEnd);
  }

  get role(): string {
    return TOOLS[this.tool].role?.() ?? "";
  }

  get paintsLines(): boolean {
    return TOOLS[this.tool].paintsLines === true;
  }

  /** Offers the kinds, flags and conditions that a level has. */
  open(sheet: Sheet | undefined): void {
    this.#sheet = sheet;
    const roles = sheet?.roles ?? [];
    const named = (role: RegExp) => roles.flatMap((it) => role.exec(it)?.[1] ?? []);
    const flags = named(/^(?:sets|clears|toggles) (.+)/);
    const plates = named(/^(?:plate|target) (.+)/);
    suggest("kind", named(/^(?:key|door) (.+)/));
    suggest("flag", flags);
    suggest("plate", plates);
    suggest("teleport", named(/^(?:teleport|landing) (.+)/));
    suggest("condition", [
      ...named(/^when (.+)/),
      ...flags.flatMap((flag) => [flag, `not ${flag}`]),
      ...plates.flatMap((plate) => [plate, `all ${plate}`]),
    ]);
    inputById("rows").value = `${sheet?.rows ?? ""}`;
    inputById("columns").value = `${sheet?.columns ?? ""}`;
    this.#showSpending();
    this.#showChoices();
  }

  /** Where the engine finds other cells in a text than the page does, a brush would paint in the wrong place. */
  fitTo(grid: Grid | null): void {
    if (grid?.rows !== this.#sheet?.rows || grid?.columns !== this.#sheet?.columns) this.#sheet = undefined;
    this.#showChoices();
  }

  #choose(tool: string): void {
    this.tool = tool;
    byId("sheet").focus({ preventScroll: true });
    this.#showChoices();
    this.chosen();
  }

  #showChoices(): void {
    for (const choice of byId("tools").children) choice.ariaPressed = `${choice.textContent === this.tool}`;
    const shown = !this.role || this.hasSheet ? TOOLS[this.tool].choices : this.canPaint ? "end" : "copy";
    for (const choices of byId("choices").children) {
      choices.toggleAttribute("hidden", choices.id !== `${shown}-choices`);
    }
    byId("copy").hidden = !this.viewer.data?.grid;
    this.viewer.camera.isPainting = byId("sheet").classList.toggle("painting", this.canPaint);
  }

  #showSpending(): void {
    const kinds = tableOf(settingsOf(this.history.project.legend), "keys");
    inputById("spent").checked = (tableOf(kinds, entered("kind")).spent ?? tableOf(kinds, "*").spent) === true;
  }

  #resize(): void {
    const sheet = Sheet.of(this.history.project);
    const fields = ["rows", "columns"].map(inputById);
    if (!sheet || !fields.every((field) => field.reportValidity())) return;
    sheet.resize(fields[0].valueAsNumber, fields[1].valueAsNumber);
    this.history.change(sheet.finish());
  }
}

function suggest(id: string, values: string[]): void {
  byId(`${id}-list`).replaceChildren(...[...new Set(values)].map((value) => element("option", { value })));
}
