// The tools above the map, and the choices that each has.

import { button, byId, element, inputById, isTaken } from "../../../crates/report/viewer/dom.js";
import type { History } from "./history.ts";
import { parsed, tableOf, withEntry } from "./legend.ts";
import { Sheet } from "./sheet.ts";

/** Each with its key, and the element that has its choices. */
const TOOLS = {
  Look: ["v", "look"],
  Wall: ["w", "size"],
  Floor: ["f", "size"],
  Start: ["s", "size"],
  Exit: ["e", "size"],
  Key: ["k", "kind"],
  Door: ["d", "kind"],
  Ledge: ["l", "ledge"],
  Switch: ["t", "switch"],
  Gate: ["g", "gate"],
  Walk: ["p", "walk"],
} as const;

export type Tool = keyof typeof TOOLS;

const entered = (id: string) => inputById(id).value.trim() || inputById(id).placeholder;

export class Tools {
  tool: Tool = "Look";
  #sheet: Sheet | undefined;

  constructor(
    readonly history: History,
    readonly chosen: () => void,
  ) {
    const all = Object.entries(TOOLS) as [Tool, (typeof TOOLS)[Tool]][];
    for (const [tool, [key]] of all) {
      const choice = button(() => this.choose(tool), element("i", { className: tool.toLowerCase() }), tool);
      byId("tools").append(Object.assign(choice, { title: `${tool} (${key.toUpperCase()})` }));
    }
    document.addEventListener("keydown", (event) => {
      const tool = all.find(([, [key]]) => key === event.key)?.[0];
      if (tool && !isTaken(event) && !byId("maze-page").hidden) this.choose(tool);
    });
    byId("kind").oninput = () => this.#showSpending();
    byId("spent").onchange = () => {
      const { project } = history;
      const legend = withEntry(project.legend, "keys", entered("kind"), { spent: inputById("spent").checked });
      history.change({ ...project, legend });
    };
    for (const id of ["rows", "columns"]) byId(id).onchange = () => this.#resize();
  }

  get isBrush(): boolean {
    return this.tool !== "Look" && this.tool !== "Walk";
  }

  get canPaint(): boolean {
    return this.isBrush && this.#sheet !== undefined;
  }

  /** What the brush paints, in the words of a legend. */
  get role(): string {
    const roles: Partial<Record<Tool, string>> = {
      Key: `key ${entered("kind")}`,
      Door: `door ${entered("kind")}`,
      Ledge: `one-way ${entered("direction")}`,
      Switch: `${entered("effect")} ${entered("flag")}`,
      Gate: `when ${entered("condition")}`,
    };
    return roles[this.tool] ?? this.tool.toLowerCase();
  }

  choose(tool: Tool): void {
    this.tool = tool;
    this.#showChoices();
    byId("sheet").focus({ preventScroll: true });
    this.chosen();
  }

  /** Offers the kinds, flags and conditions that a level has. */
  open(sheet: Sheet | undefined): void {
    this.#sheet = sheet;
    const roles = sheet?.roles ?? [];
    const named = (role: RegExp) => roles.flatMap((it) => role.exec(it)?.[1] ?? []);
    const [kinds, flags] = [named(/^(?:key|door) (.+)/), named(/^(?:sets|clears|toggles) (.+)/)];
    const conditions = [...named(/^when (.+)/), ...flags.flatMap((flag) => [flag, `not ${flag}`])];
    for (const [id, values] of Object.entries({ kind: kinds, flag: flags, condition: conditions })) {
      byId(`${id}-list`).replaceChildren(...[...new Set(values)].map((value) => element("option", { value })));
    }
    [inputById("rows").value, inputById("columns").value] = [`${sheet?.rows}`, `${sheet?.columns}`];
    this.#showSpending();
    this.#showChoices();
  }

  #showChoices(): void {
    for (const choice of byId("tools").children) choice.ariaPressed = `${choice.textContent === this.tool}`;
    const shown = this.isBrush && !this.#sheet ? "copy" : TOOLS[this.tool][1];
    for (const choices of byId("choices").children)
      choices.toggleAttribute("hidden", choices.id !== `${shown}-choices`);
  }

  #showSpending(): void {
    const kinds = tableOf(parsed(this.history.project.legend), "keys");
    inputById("spent").checked = (tableOf(kinds, entered("kind")).spent ?? tableOf(kinds, "*").spent) === true;
  }

  #resize(): void {
    const [sheet, fields] = [Sheet.of(this.history.project), ["rows", "columns"].map(inputById)];
    if (!sheet || !fields.every((field) => field.reportValidity())) return;
    sheet.resize(fields[0].valueAsNumber, fields[1].valueAsNumber);
    this.history.change(sheet.finish());
  }
}
