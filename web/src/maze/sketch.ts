// The map as the page itself draws it: for a level that the engine cannot read, and for cells that it has not yet seen.

import { shape } from "../../../crates/report/viewer/dom.js";
import type { Data, Grid, Point } from "../../../crates/report/viewer/view.js";
import type { Cell } from "../protocol.ts";

/** As in the engine's drawings, so that the map stays in its place. */
export const UNITS = { cell: 24, rim: 6 };
/** More letters than this would hold up the page. */
const MOST_LETTERS = 3000;

/** Rows of glyphs, and what each glyph means. */
export interface Glyphs {
  rows: number;
  columns: number;
  cells: string[][];
  rolesOf(glyph: string): string;
}

/** Rows of `#` and `.`. */
export function wallsOnly(rows: string[]): Glyphs {
  const rolesOf = (glyph: string) => (glyph === "#" ? "wall" : "floor");
  return { rows: rows.length, columns: rows[0]?.length ?? 0, cells: rows.map((row) => [...row]), rolesOf };
}

export function centreOf([row, column]: Cell): Point {
  return [UNITS.rim + (column + 0.5) * UNITS.cell, UNITS.rim + (row + 0.5) * UNITS.cell];
}

/** A path that covers some cells. Neighbours in a row that follow each other are joined. */
export function outlineOf(cells: Cell[]): string {
  const { cell, rim } = UNITS;
  let path = "";
  for (let first = 0, end = 1; first < cells.length; first = end++) {
    const [row, column] = cells[first];
    while (cells[end]?.[0] === row && cells[end][1] === column + end - first) end++;
    const width = (end - first) * cell;
    path += `M${rim + column * cell} ${rim + row * cell}h${width}v${cell}h${-width}z`;
  }
  return path;
}

/** The cells that differ from those of an earlier version; with none, all of them. */
export function sketch(level: Glyphs, earlier?: Glyphs): SVGElement[] {
  const walls: Cell[] = [];
  const floors: Cell[] = [];
  const things: SVGElement[] = [];
  level.cells.forEach((glyphs, row) => {
    glyphs.forEach((glyph, column) => {
      if (glyph === earlier?.cells[row][column]) return;
      const roles = level.rolesOf(glyph);
      (roles === "wall" ? walls : floors).push([row, column]);
      if (roles === "wall" || roles === "floor" || things.length >= MOST_LETTERS) return;
      const [x, y] = centreOf([row, column]);
      const sort = roles ? roles.split(/\s/)[0] : "unknown";
      things.push(
        shape("g", { "data-role": sort }, shape("circle", { cx: x, cy: y, r: 10 }), shape("text", { x, y }, glyph)),
      );
    });
  });
  const [width, height] = sizeOf(level);
  return [
    ...(earlier ? [] : [shape("rect", { class: "wall", width, height, rx: 6 })]),
    shape("path", { class: "wall", d: outlineOf(walls) }),
    shape("path", { class: "floor", d: outlineOf(floors) }),
    ...things,
  ];
}

function sizeOf({ rows, columns }: Glyphs): Point {
  return [columns * UNITS.cell + 2 * UNITS.rim, rows * UNITS.cell + 2 * UNITS.rim];
}

/** What the viewer needs to know of a sketch, or of an empty sheet. */
export function dataOf(level: Glyphs | undefined, emptySize: Point): Data {
  const grid: Grid | null = level ? { rows: level.rows, columns: level.columns, ...UNITS } : null;
  const size = level ? sizeOf(level) : emptySize;
  return { size, grid, rooms: [], regions: [], zoom: 1, kinds: [], walkers: [], walks: [] };
}
