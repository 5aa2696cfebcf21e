// A project: one version of the open level, with all the files that came with it.

import type { Cell, Entry, Input, Setting, TextFile } from "../protocol.ts";
import { withEntry } from "./legend.ts";

export const MOST_BYTES = 64 << 20;
/** A longer text would hold up the page at each edit. */
export const MOST_EDITED = 300_000;

export interface ProjectFile extends TextFile {
  /** The file that is this level's legend. */
  legendName?: string | undefined;
}

/** A question that was answered in the page, and what the legend said there before. */
export interface Answered {
  subject: string;
  entry: Entry;
  before?: Setting | undefined;
}

/** It is never changed: an edit makes another. */
export interface Project extends Input, ProjectFile {
  others: ProjectFile[];
  /** The glyphs that brushes put in the legend. Each leaves it with its last cell. */
  brushGlyphs?: string[];
  answered?: Answered[];
  /** Whether the page wrote its file, and so may write it anew. */
  isCopy?: boolean;
}

/** The project in a link, or in what the first version of the page kept, if it holds one. */
export function checked(value: unknown): Project | undefined {
  const fields = (value ?? {}) as Record<string, unknown>;
  const file = checkedFile(fields);
  if (!file || typeof fields.legend !== "string" || !Array.isArray(fields.others)) return undefined;
  const others = fields.others.flatMap((other) => checkedFile(other) ?? []);
  if (others.length < fields.others.length) return undefined;
  // The first version had these three beside the legend.
  let legend = fields.world === true ? withEntry(fields.legend, "", "world", true) : fields.legend;
  for (const end of ["start", "exit"]) {
    const cell = checkedCell(fields[end]);
    if (cell) legend = withEntry(legend, "", end, [cell[0] + 1, cell[1] + 1]);
  }
  return { ...file, legend, others, level: textOf(fields.level) };
}

function checkedFile(value: unknown): ProjectFile | undefined {
  const { name, text, legendName } = (value ?? {}) as Record<string, unknown>;
  if (typeof name !== "string" || typeof text !== "string") return undefined;
  return { name, text, legendName: textOf(legendName) };
}

function textOf(value: unknown): string | undefined {
  return typeof value === "string" ? value : undefined;
}

export function checkedCell(value: unknown): Cell | undefined {
  const isIndex = (index: number) => Number.isInteger(index) && index >= 0 && index < 1e9;
  return Array.isArray(value) && value.length === 2 && value.every(isIndex) ? (value as Cell) : undefined;
}

/** How many characters its files have. */
export function sizeOf({ text, legend, others }: Project): number {
  return others.reduce((sum, other) => sum + other.text.length, text.length + legend.length);
}

export function ending(name: string): string {
  return name.slice(name.lastIndexOf(".") + 1).toLowerCase();
}

export function withoutFolders(name: string): string {
  return name.slice(name.lastIndexOf("/") + 1);
}

export function withoutEnding(name: string): string {
  return name.replace(/\.[^./]*$/, "");
}

/** A file's name without its folders, and with another ending. */
export function renamed({ name }: TextFile, end: string): string {
  return `${withoutEnding(withoutFolders(name))}.${end}`;
}
