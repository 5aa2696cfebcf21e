// Where projects come from: the examples, and the files that are dropped on the page.

import castle from "../../../examples/formats/castle.dot";
import crypt from "../../../examples/formats/crypt.tmx";
import dungeonLegend from "../../../examples/legends/dungeon.toml";
import dungeon from "../../../examples/levels/dungeon.txt";
import moonrise from "../../../examples/levels/moonrise.txt";
import keepLegend from "../../examples/keep.toml";
import keep from "../../examples/keep.txt";
import { type Ask, Refusal } from "../engine.ts";
import { notify } from "../page.ts";
import type { Cell, Project, TextFile } from "../protocol.ts";

export const MOST_BYTES = 64 << 20;
/** A longer text would hold up the page at each edit. */
export const MOST_EDITED = 300_000;

/** The endings of what may be a level, from those that name other levels to those that may be notes. */
const LEVELS = ["world", "ldtk", "tmx", "tmj", "ldtkl", "dot", "gv", "json", "map", "csv", "tsv", "txt"];
/** The endings of what only a map can use. */
const PARTS = ["tsx", "tsj", "tx", "tj", "tiled-project"];

function example(name: string, text: string, legend = ""): Project {
  return { name, text, legend, others: [] };
}

const room = ["#############", "#0..........#", ...Array(5).fill("#...........#"), "#..........1#", "#############"];

export const FIRST_EXAMPLE = example("keep.txt", keep, keepLegend);
export const EXAMPLES: Record<string, Project> = {
  "An empty room": example("level.txt", `${room.join("\n")}\n`),
  "A keep with a soft-lock": FIRST_EXAMPLE,
  "A sound dungeon": example("dungeon.txt", dungeon, dungeonLegend),
  "A maze of letters": example("moonrise.txt", moonrise),
  "A Tiled map": example("crypt.tmx", crypt),
  "A graph of rooms": example("castle.dot", castle),
};

/** The project in something that was stored or sent, if it holds one. */
export function checked(value: unknown): Project | undefined {
  const isFile = (file?: TextFile) => typeof file?.name === "string" && typeof file.text === "string";
  const { name, text, legend, others, level, world } = (value ?? {}) as Project;
  const isWhole = isFile({ name, text }) && typeof legend === "string" && Array.isArray(others);
  if (!isWhole || !others.every(isFile)) return undefined;
  const [start, exit] = [(value as Project).start, (value as Project).exit].map(checkedCell);
  const label = typeof level === "string" ? level : undefined;
  return { name, text, legend, others, level: label, world: world === true, start, exit };
}

export function checkedCell(value: unknown): Cell | undefined {
  const isIndex = (index: number) => Number.isInteger(index) && index >= 0 && index < 1e9;
  return Array.isArray(value) && value.length === 2 && value.every(isIndex) ? (value as Cell) : undefined;
}

function ending(name: string): string {
  return name.slice(name.lastIndexOf(".") + 1).toLowerCase();
}

/** A file's name without its folders, and with another ending. */
export function renamed({ name }: TextFile, end: string): string {
  return `${name.replace(/^.*\/|\.[^./]*$/g, "")}.${end}`;
}

export function mayBeLevel({ name, text }: TextFile): boolean {
  const isJsonPart = /"type"\s*:\s*"(tileset|template)"/.test(text) && !text.includes('"layers"');
  return !PARTS.includes(ending(name)) && ending(name) !== "toml" && !isJsonPart;
}

/** With no level among them, files join the open project. So does a newer copy of its own file. */
export function withFiles(open: Project, files: TextFile[]): Project {
  const rank = ({ name }: TextFile) => [...LEVELS, ending(name)].indexOf(ending(name));
  const isMember = (file: TextFile) =>
    rank(open) < 2 && rank(file) > rank(open) && open.text.includes(file.name.replace(/^.*\//, ""));
  const levels = files.filter((file) => mayBeLevel(file) && !isMember(file));
  const level = levels.sort((a, b) => rank(a) - rank(b) || a.name.localeCompare(b.name)).at(0);
  const legends = files.filter(({ name }) => ending(name) === "toml");
  const legend = legends.find((file) => renamed(file, "") === renamed(level ?? open, "")) ?? legends.at(0);
  const base = level && level.name !== open.name ? example("", "") : open;
  const kept = base.others.filter(({ name }) => files.every((file) => file.name !== name));
  const others = [...kept, ...files.filter((file) => file !== level && !legends.includes(file))];
  return { ...base, ...level, legend: legend?.text ?? base.legend, others };
}

/** The files of a drop, with those in its folders. */
export async function dropped(transfer: DataTransfer): Promise<File[]> {
  const within = async (entry: FileSystemEntry): Promise<File[]> => {
    if (entry.name.startsWith(".")) return [];
    if (entry.isFile) {
      const file = await new Promise<File>((done, fail) => (entry as FileSystemFileEntry).file(done, fail));
      return [new File([file], entry.fullPath.slice(1))];
    }
    const [reader, files] = [(entry as FileSystemDirectoryEntry).createReader(), [] as File[]];
    for (;;) {
      const some = await new Promise<FileSystemEntry[]>((done, fail) => reader.readEntries(done, fail));
      if (some.length === 0) return files;
      for (const inner of some) files.push(...(await within(inner)));
    }
  };
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  return entries.some((entry) => entry.isDirectory)
    ? (await Promise.all(entries.map(within))).flat()
    : [...transfer.files];
}

/** Of several files, those that no level can need are passed over: images, for one. */
export async function texts(all: File[], ask: Ask): Promise<TextFile[]> {
  const isKnown = ({ name }: File) => [...LEVELS, ...PARTS, "toml", "xml", "in"].includes(ending(name));
  const files = all.some(isKnown) ? all.filter(isKnown) : all;
  if (files.reduce((sum, file) => sum + file.size, 0) > MOST_BYTES) {
    throw new Refusal({
      message: `the playground takes at most ${MOST_BYTES >> 20} MB; the command has no such limit`,
    });
  }
  const read: TextFile[] = [];
  for (const file of files) read.push(await decoded(file, ask));
  return read;
}

async function decoded(file: File, ask: Ask): Promise<TextFile> {
  const { name } = file;
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = await ask("encoding", { bytes: new TextDecoder("utf-16le").decode(new Uint16Array(bytes)) });
  if (!encoding.startsWith("UTF"))
    notify(`\`${name}\` is not UTF-8, so it was read as Windows-1252. It is saved as UTF-8.`);
  try {
    return { name, text: new TextDecoder(encoding, { fatal: true }).decode(bytes) };
  } catch {
    throw new Refusal({ message: `${name}: this is not valid ${encoding} text` });
  }
}
