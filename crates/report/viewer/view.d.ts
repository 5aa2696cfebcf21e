// What `page_data.rs` tells the viewer. Points are in the units of the drawing.

export type Point = [x: number, y: number];

/** From this step on, the key, door, kind or condition of this number has this value, or else 1. */
export type Change = [step: number, number: number, value?: number];

export interface Walk {
  name: string;
  /** `walker x y` for each step, with commas between. */
  moves: string;
  keys: Change[];
  doors: Change[];
  counts: Change[];
  holds: Change[];
  /** From this step on, the block of this number is there. */
  blocks: [step: number, number: number, at: Point][];
  /** `sign` is what the map shows there. `deed` and `place` are markup. */
  story: { step: number; sign: string; deed: string; place: string }[];
}

export interface Grid {
  rows: number;
  columns: number;
  cell: number;
  rim: number;
}

export interface Data {
  size: Point;
  grid: Grid | null;
  /** A label is a name, cut if it is long. */
  rooms: { name: string; label: string; at: Point }[];
  regions: { name: string; at: Point; size: Point }[];
  /** How much larger than usual a walker is. */
  zoom: number;
  /** `icon` is markup. */
  kinds: { name: string; icon: string }[];
  walkers: { colour: string; start: Point }[];
  walks: Walk[];
}
