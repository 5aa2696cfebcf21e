// What the page asks the engine in `web/engine`, and what it replies. Everything counts from 0.

import type { Data } from "../../crates/report/viewer/view.js";

export interface TextFile {
  name: string;
  text: string;
}

/** A level's file, and all that is needed to read it. */
export interface Input extends TextFile {
  legend: string;
  /** Tilesets, templates, and the other maps of a world. */
  others: TextFile[];
  /** Which of the file's levels is meant. */
  level?: string | undefined;
}

export interface Fault {
  message: string;
  file?: string | null;
  line?: number | null;
  column?: number | null;
}

/** A cell, or the name of a room. */
export type Place = Cell | string;
export type Cell = [row: number, column: number];

export type Setting = string | number | boolean | Setting[] | Table;
export interface Table {
  [key: string]: Setting;
}

/** A place in a legend: a key of a table, or the role of the rule that has these fields. */
export type Entry = { table: string; key: string } | { bind: Table };

export interface Question {
  subject: string;
  /** Where the answer goes; with `null` it is the last line of the level. */
  entry: Entry | null;
  answers: [words: string, value: Setting][];
  /** Whether any other role would do as well. */
  isRole: boolean;
  /** How many places it is about. The first of them are listed. */
  count: number;
  cells: Cell[];
  rooms: string[];
}

export interface Assumption {
  text: string;
  questions: Question[];
}

export interface Reading {
  labels: string[];
  assumptions: Assumption[];
  fault: Fault | null;
  /** A drawing of a level that lacks only its exit. */
  view?: View | null;
  /** The walls of any other grid that is in error, as rows of `#` and `.`. */
  outline?: string[] | null;
}

/** How much is known about a level that is shown. */
export type Stage = "drawn" | "quick" | "whole";

export interface Audited {
  view: View;
  needsFix: boolean;
  /** What `maze audit --json` prints. Its assumptions are those that could change the answer. */
  report: { assumptions?: string[] };
}

export interface View {
  /** The markup of the viewer's elements, by their ids. */
  parts: Record<string, string>;
  data: Data;
}

/** A grid as the roles of its cells, or any other level as a JSON file. */
export type Draft = ({ cells: string[][][]; legend: Table } | { file: Table }) & {
  /** Whether the level rests on an assumption. */
  isGuessed: boolean;
};

export type Fix = { words: string; places: Place[] }[];

export interface Choice {
  walker: number;
  direction: "Up" | "Down" | "Left" | "Right" | null;
  isWarp: boolean;
  to: Place | null;
  refusal: string | null;
}

/** A part of a sum. Its value may pass 2^53, and so is text. */
export interface Side {
  part: string;
  value: string;
}

export interface Rigging {
  /** What is there, and what it may be swapped for. */
  choices: Side[][];
  swap?: number[];
  fewest?: boolean;
  certificate?: string | null;
}

type About<Fields = unknown> = { project: Input } & Fields;

/** The fields of each request, and its reply. */
export interface Protocol {
  read: [About, Reading];
  /** `read`, and then a whole `audit` if there is a level and time for it. */
  examine: [About<{ within: number }>, (Reading & { audit: Audited | null }) | null];
  starter: [About, string];
  draw: [About, View];
  /** The reply is `null` if it took more milliseconds than `within`. */
  audit: [About<{ quick: boolean; within?: number }>, Audited | null];
  svg: [About<{ stage: Stage }>, string];
  html: [About<{ stage: Stage }>, string];
  fix: [About, { fixes: Fix[]; mostEdits: number }];
  /** `report` is what `maze fill --json` prints, and `words` what the command says. There is a draft if it filled. */
  shuffle: [About<{ seed: number }>, { report: { status: string }; words: string; draft: Draft | null }];
  /** `fix` is an index into the reply to `fix`. */
  draft: [About<{ fix?: number }>, Draft];
  /** Each step is an index into the choices that there were. */
  walk: [About<{ steps: number[] }>, { view: View; places: Place[]; choices: Choice[] }];
  judge: [About<{ steps: number[] }>, { left: number; loses: boolean[] } | { lostAt: number }];
  rig: [{ choices: string[]; winner: "first" | "second" }, Rigging];
  surface: [{ part: string }, string];
}

/** What `web/engine/src/exports.rs` gives its host. */
export interface Exports {
  memory: WebAssembly.Memory;
  reserve(length: number): number;
  answer(): void;
}

export interface ToWorker {
  /** An engine to start afresh with. */
  module?: WebAssembly.Module;
  request: { ask: keyof Protocol; within?: number };
}

export type FromWorker = { reply: unknown } | { fault: Fault } | { crash: string } | { progress: string };
