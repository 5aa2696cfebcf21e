// Painting on the map, by mouse, touch or keyboard.

import { ARROWS, byId, clamp, isTaken, shape } from "../../../crates/report/viewer/dom.js";
import type { Viewer } from "../../../crates/report/viewer/viewer.js";
import type { Cell } from "../protocol.ts";
import type { History } from "./history.ts";
import { Sheet } from "./sheet.ts";
import { pointOf } from "./stage.ts";
import type { Tools } from "./tools.ts";

/** With more changed cells than this, the map is left as it is until the engine draws it again. */
const MOST_PENDING = 2000;

export class Painter {
  #cursor: Cell = [0, 0];
  #stroke: { last: Cell } | undefined;
  #outline = shape("rect", { id: "cursor" });
  #pending = shape("g", { id: "pending" });

  constructor(
    readonly history: History,
    readonly viewer: Viewer,
    readonly tools: Tools,
  ) {
    const sheet = byId("sheet");
    byId("board").append(this.#pending, this.#outline);
    sheet.addEventListener("pointerdown", (event) => {
      // A second finger makes it a pinch, which must leave no mark.
      if (this.#stroke) history.retract(this.#stroke);
      const last = viewer.cellOf(event);
      this.#stroke = last && tools.canPaint && event.isPrimary && event.button === 0 ? { last } : undefined;
      this.#drag(event);
    });
    sheet.addEventListener("pointermove", (event) => this.#drag(event));
    for (const end of ["pointerup", "pointercancel"]) {
      sheet.addEventListener(end, () => {
        this.#stroke = undefined;
      });
    }
    sheet.addEventListener("keydown", (event) => this.#press(event));
  }

  /** Marks the cells that have changed since the map was drawn. It stays behind while the level is faulty. */
  showPending(drawn: Sheet | undefined, now: Sheet | undefined): void {
    const [grid, marks] = [this.viewer.data?.grid, [] as SVGElement[]];
    if (grid && drawn && now?.rows === drawn.rows && now.columns === drawn.columns) {
      const changed = now.cells.flatMap((glyphs, row) =>
        glyphs.flatMap((glyph, column): Cell[] => (glyph === drawn.cells[row][column] ? [] : [[row, column]])),
      );
      for (const cell of changed.slice(0, MOST_PENDING)) {
        const [glyph, [x, y]] = [now.cells[cell[0]][cell[1]], pointOf(this.viewer, cell)];
        const ground = ["wall", "floor"].find((role) => role === now.rolesOf(glyph));
        marks.push(shape("rect", { ...this.#square(cell), class: ground ?? "floor" }));
        if (!ground) marks.push(shape("text", { x, y }, glyph));
      }
    }
    this.#pending.replaceChildren(...marks);
  }

  #square(cell: Cell): Record<string, number> {
    const [[x, y], side] = [pointOf(this.viewer, cell), this.viewer.data?.grid?.cell ?? 0];
    return { x: x - side / 2, y: y - side / 2, width: side, height: side };
  }

  #moveTo(cell: Cell): void {
    this.#cursor = cell;
    for (const [name, value] of Object.entries(this.#square(cell))) this.#outline.setAttribute(name, `${value}`);
  }

  #drag(event: PointerEvent): void {
    const [cell, stroke] = [this.viewer.cellOf(event), this.#stroke];
    if (!cell || (event.type === "pointermove" && `${cell}` === `${this.#cursor}`)) return;
    this.#moveTo(cell);
    if (!stroke) return;
    const isRun = ["Wall", "Floor", "Ledge", "Gate"].includes(this.tools.tool);
    if (isRun || event.type === "pointerdown") this.#paint(between(stroke.last, cell), this.tools.role, stroke);
    stroke.last = cell;
  }

  #press(event: KeyboardEvent): void {
    const [grid, arrow] = [this.viewer.data?.grid, ARROWS[event.key]];
    if (!grid || !this.tools.canPaint || isTaken(event) || event.shiftKey) return;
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
    this.viewer.camera.follow(pointOf(this.viewer, cell));
  }

  /** A lone start moves. More walkers are made in the text. */
  #paint(cells: Cell[], role: string, stroke?: unknown): void {
    const { project } = this.history;
    const sheet = Sheet.of(project);
    if (!sheet) return;
    const starts = role === "start" ? sheet.find(role) : [];
    sheet.paint(cells, [role]);
    if (starts.length === 1 && `${starts[0]}` !== `${cells[0]}`) sheet.paint(starts, ["floor"]);
    // A start or an exit that was given by its cell would hide the painted one.
    const painted = { ...sheet.finish(), ...(["start", "exit"].includes(role) && { [role]: undefined }) };
    if (painted.text !== project.text) this.history.change(painted, stroke);
  }
}

/** The cells of a line, each sharing a side with the next, so that a quick stroke leaves no gap. */
function between(from: Cell, to: Cell): Cell[] {
  const [down, across] = [to[0] - from[0], to[1] - from[1]];
  const steps = Math.abs(down) + Math.abs(across);
  return Array.from({ length: steps + 1 }, (_, step) => {
    const rows = Math.round((Math.abs(down) * step) / Math.max(steps, 1));
    return [from[0] + Math.sign(down) * rows, from[1] + Math.sign(across) * (step - rows)];
  });
}
