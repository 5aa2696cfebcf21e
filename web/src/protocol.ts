// What the page asks the engine in `web/engine`, and what it replies. Everything counts from 0.

import type { Data } from "../../crates/report/viewer/view.js";

export interface TextFile {
  name: string;
  text: string;
}

/** A level's file, and all that is needed to read it. */
export interface Project extends TextFile {
  legend: string;
  /** Tilesets, templates, and the other maps of a world. */
  others: TextFile[];
  /** Which of the file's levels is meant. */
  level?: string | undefined;
  /** Whether the levels of an LDtk project are joined. */
  world?: boolean | undefined;
  /** For a grid that does not say where these are. */
  start?: Cell | undefined;
  exit?: Cell | undefined;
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

export interface Question {
  subject: string;
  /** Where the answer goes in the legend; with `null` it is the last line of the level. */
  entry: { table: string; key: string } | { bind: Table } | null;
  answers: [words: string, value: Setting][];
  /** Whether any other role would do as well. */
  isRole: boolean;
}

export interface Reading {
  labels: string[];
  assumptions: { text: string; questions: Question[] }[];
  fault: Fault | null;
}

export interface View {
  /** The markup of the viewer's elements, by their ids. */
  parts: Record<string, string>;
  data: Data;
}

/** A grid as the roles of its cells, or any other level as a JSON file. */
export type Draft = { cells: string[][][]; legend: Table } | { file: Table };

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

type About<Fields = unknown> = { project: Project } & Fields;

/** The fields of each request, and its reply. */
export interface Protocol {
  /** Each character of `bytes` stands for the byte of its number. */
  encoding: [{ bytes: string }, string];
  read: [About, Reading];
  starter: [About, string];
  draw: [About, View];
  /** The reply is `null` if it took more milliseconds than `within`. */
  audit: [About<{ quick: boolean; within?: number }>, { view: View; needsFix: boolean } | null];
  /** These two show the last audit of the project. */
  svg: [About, string];
  html: [About, string];
  fix: [About, { fixes: Fix[]; mostEdits: number }];
  /** `fix` is an index into the last reply to `fix`. */
  draft: [About<{ fix?: number }>, Draft];
  /** Each step is an index into the choices that there were. */
  walk: [About<{ steps: number[] }>, { view: View; places: Place[]; choices: Choice[] }];
  judge: [About<{ steps: number[] }>, { left: number; loses: boolean[] } | { lostAt: number }];
  rig: [{ choices: string[]; winner: "first" | "second" }, Rigging];
  surface: [{ part: string }, string];
}

export interface ToWorker {
  module: WebAssembly.Module;
  request: { ask: keyof Protocol; within?: number };
}

export type FromWorker = { reply: unknown } | { fault: Fault } | { crash: string } | { progress: string };
