// Painting on the map, by mouse, touch or keyboard.

import { ARROWS, byId, clamp, isTaken } from "../../../crates/report/viewer/dom.js";
import type { Viewer } from "../../../crates/report/viewer/viewer.js";
import type { Cell } from "../protocol.ts";
import { withOwnSetting } from "./folder.ts";
import type { History } from "./history.ts";
import { Sheet } from "./sheet.ts";
import { centreOf, outlineOf } from "./sketch.ts";
import type { Tools } from "./tools.ts";

export class Painter {
  #cursor: Cell = [0, 0];
  #stroke: { last: Cell } | undefined;

  constructor(
    readonly history: History,
    readonly viewer: Viewer,
    readonly tools: Tools,
  ) {
    const sheet = byId("sheet");
    sheet.addEventListener("pointerdown", (event) => this.#begin(event));
    sheet.addEventListener("pointermove", (event) => this.#drag(event));
    for (const end of ["pointerup", "pointercancel"]) sheet.addEventListener(end, () => this.#end());
    sheet.addEventListener("keydown", (event) => this.#press(event));
  }

  #moveTo(cell: Cell): void {
    this.#cursor = cell;
    byId("cursor").setAttribute("d", outlineOf([cell]));
  }

  #begin(event: PointerEvent): void {
    // A second finger makes it a pinch, which must leave no mark.
    if (this.#stroke) this.history.retract(this.#stroke);
    this.#end();
    const cell = this.viewer.cellOf(event);
    // A field gives up what was typed in it as it loses the focus, which would else be after the painting.
    const { project } = this.history;
    byId("sheet").focus({ preventScroll: true });
    if (!cell || !this.tools.canPaint || !event.isPrimary || event.button !== 0) return;
    this.#moveTo(cell);
    // After a new size the map is no longer where it was, and a drag would paint a stray line.
    if (this.history.project === project) {
      this.#stroke = { last: cell };
      // Nor may a longer verdict move it.
      byId("outcome").style.height = `${byId("outcome").offsetHeight}px`;
    }
    this.#paint([cell], this.tools.role, this.#stroke);
  }

  #drag(event: PointerEvent): void {
    const cell = this.viewer.cellOf(event);
    if (!cell || `${cell}` === `${this.#cursor}`) return;
    this.#moveTo(cell);
    const stroke = this.#stroke;
    if (!stroke) return;
    if (this.tools.paintsLines) this.#paint(between(stroke.last, cell), this.tools.role, stroke);
    stroke.last = cell;
  }

  #end(): void {
    this.#stroke = undefined;
    byId("outcome").style.height = "";
  }

  #press(event: KeyboardEvent): void {
    const grid = this.viewer.data?.grid;
    if (!grid || !this.tools.canPaint || isTaken(event) || event.shiftKey) return;
    const arrow = ARROWS[event.key];
    const [across, down] = arrow ?? [0, 0];
    const cell: Cell = [
      clamp(this.#cursor[0] + down, 0, grid.rows - 1),
      clamp(this.#cursor[1] + across, 0, grid.columns - 1),
    ];
    if ([" ", "Enter"].includes(event.key)) this.#paint([cell], this.tools.role);
    else if (["Delete", "Backspace"].includes(event.key)) this.#paint([cell], "floor");
    else if (!arrow) return;
    event.preventDefault();
    this.#moveTo(cell);
    this.viewer.point(cell);
    this.viewer.camera.follow(centreOf(cell));
  }

  /** A lone start or landing moves; more walkers are made in the text. The ends of a grid that is not text go in its legend. */
  #paint(cells: Cell[], role: string, stroke?: unknown): void {
    const { project } = this.history;
    const end = role === "start" || role === "exit" ? role : undefined;
    const sheet = this.tools.hasSheet ? Sheet.of(project) : undefined;
    let painted = project;
    if (sheet) {
      const moved = /^(start|landing)\b/.test(role) ? sheet.find(role) : [];
      if (moved.length === 1) sheet.erase(moved[0], role);
      for (const cell of cells) sheet.brush(cell, role);
      // An end that the legend gives would hide the painted one.
      painted = end ? withOwnSetting(sheet.finish(), end) : sheet.finish();
    } else if (end) {
      painted = withOwnSetting(project, end, [cells[0][0] + 1, cells[0][1] + 1]);
    }
    if (painted.text !== project.text || painted.legend !== project.legend) this.history.change(painted, stroke);
  }
}

/** The cells of a line, each sharing a side with the next, so that a quick stroke leaves no gap. */
function between(from: Cell, to: Cell): Cell[] {
  const down = to[0] - from[0];
  const across = to[1] - from[1];
  const steps = Math.abs(down) + Math.abs(across);
  return Array.from({ length: steps + 1 }, (_, step) => {
    const rows = Math.round((Math.abs(down) * step) / Math.max(steps, 1));
    return [from[0] + Math.sign(down) * rows, from[1] + Math.sign(across) * (step - rows)];
  });
}
