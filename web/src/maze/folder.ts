// Which files make up the open level.
//
// A project is a set of files, one of which is open. Dropping files, choosing another level and choosing another
// legend all take that set, change it, and make a project of it again with `projectOf`.

import type { Setting, TextFile } from "../protocol.ts";
import { mayBeLegend, withEntry, withoutEntry } from "./legend.ts";
import { ending, type Project, type ProjectFile, withoutEnding, withoutFolders } from "./project.ts";

/** The endings of files that name other levels. */
const WORLDS = ["world", "ldtk"];
/** The endings of what may be a level, down to those that may as well be notes. */
const LEVELS = [...WORLDS, "tmx", "tmj", "ldtkl", "dot", "gv", "xsb", "sok", "json", "map", "csv", "tsv", "txt", "in"];
/** The endings of what only a map can use. */
const PARTS = ["tsx", "tsj", "tx", "tj", "tiled-project"];

export function hasKnownEnding(name: string): boolean {
  return [...LEVELS, ...PARTS, "toml", "xml"].includes(ending(name));
}

export function isToml({ name }: TextFile): boolean {
  return ending(name) === "toml";
}

export function mayBeLevel(file: TextFile): boolean {
  if (PARTS.includes(ending(file.name)) || isToml(file)) return false;
  const isJsonPart = /"type"\s*:\s*"(tileset|template)"/.test(file.text) && !file.text.includes('"layers"');
  return !isJsonPart && !/<objecttypes[\s>]/.test(file.text.slice(0, 200));
}

export function legendNameOf(level: ProjectFile): string {
  return level.legendName ?? ownLegendName(level);
}

function ownLegendName({ name }: TextFile): string {
  return `${withoutEnding(name)}.toml`;
}

/** Whether two files have the same name, but for their folders and endings. */
export function areNamesakes(one: TextFile, other: TextFile): boolean {
  return withoutEnding(withoutFolders(one.name)) === withoutEnding(withoutFolders(other.name));
}

function folderOf({ name }: TextFile): string {
  return name.slice(0, name.lastIndexOf("/") + 1);
}

/** The open level comes first. It names its legend only where the rule would give it another. */
function filesOf(project: Project): ProjectFile[] {
  const level: ProjectFile = { name: project.name, text: project.text };
  const legend = { name: legendNameOf(project), text: project.legend };
  if (!project.legendName && !project.legend.trim()) return [level, ...project.others];
  const files = [level, legend, ...project.others];
  if (legendFor(level, files.filter(isToml), files) !== legend) level.legendName = legend.name;
  return files;
}

function projectOf(files: ProjectFile[], level: ProjectFile, chosenLegend?: ProjectFile): Project {
  const legends = files.filter(isToml);
  const legend =
    chosenLegend ?? legends.find(({ name }) => name === level.legendName) ?? legendFor(level, legends, files);
  const others = files.filter((file) => file !== level && file !== legend);
  return { name: level.name, text: level.text, legend: legend?.text ?? "", legendName: legend?.name, others };
}

/** The legend with the level's name; or else the nearest that is no other level's, unless another is as near. */
function legendFor(level: TextFile, legends: ProjectFile[], files: TextFile[]): ProjectFile | undefined {
  const levels = files.filter(mayBeLevel);
  const own = legends.find(({ name }) => name === ownLegendName(level));
  const unowned = legends.filter(({ name }) => levels.every((other) => ownLegendName(other) !== name));
  const shared = unowned.filter((legend) => !levels.some((other) => areNamesakes(legend, other)));
  const nearness = (legend: TextFile) => (level.name.startsWith(folderOf(legend)) ? folderOf(legend).length : -1);
  const nearest = Math.max(...shared.map(nearness));
  return (
    own ??
    only(unowned.filter((legend) => areNamesakes(legend, level))) ??
    only(shared.filter((legend) => nearness(legend) === nearest))
  );
}

function only<Item>(items: Item[]): Item | undefined {
  return items.length === 1 ? items[0] : undefined;
}

/** The file of which a dropped one is a newer copy. Either may have come without some of its folders. */
function olderCopy(file: TextFile, files: ProjectFile[]): ProjectFile | undefined {
  const isAlike = ({ name }: TextFile) => name.endsWith(`/${file.name}`) || file.name.endsWith(`/${name}`);
  return files.find(({ name }) => name === file.name) ?? files.find(isAlike);
}

/** A newer copy takes the place of the old, and keeps the longer of their paths. */
function merged(files: ProjectFile[], dropped: TextFile[]): { files: ProjectFile[]; arrived: ProjectFile[] } {
  const copies = new Map<ProjectFile, TextFile>();
  const added: TextFile[] = [];
  const isExact = (file: TextFile) => Number(files.some(({ name }) => name === file.name));
  for (const file of dropped.toSorted((a, b) => isExact(b) - isExact(a))) {
    const old = olderCopy(file, files);
    if (!old || copies.has(old)) added.push(file);
    else copies.set(old, { ...old, text: file.text, name: file.name.length > old.name.length ? file.name : old.name });
  }
  return {
    files: [...files.map((file) => copies.get(file) ?? file), ...added],
    arrived: [...copies.values(), ...added],
  };
}

/** The one that is most likely meant: a world before its maps, and a level with a legend before one without. */
function firstLevel(files: ProjectFile[]): ProjectFile | undefined {
  const rank = (level: TextFile) => {
    const place = [...LEVELS, ending(level.name)].indexOf(ending(level.name));
    const hasLegend = files.some((file) => isToml(file) && areNamesakes(file, level));
    return place < WORLDS.length || hasLegend ? place : place + LEVELS.length + 1;
  };
  const byName = new Intl.Collator("en", { numeric: true }).compare;
  return files
    .filter(mayBeLevel)
    .sort((a, b) => rank(a) - rank(b) || byName(a.name, b.name))
    .at(0);
}

function isNamedBy(world: TextFile, file: TextFile): boolean {
  const isMap = ["tmx", "tmj", "json", "ldtkl"].includes(ending(file.name));
  return isMap && WORLDS.includes(ending(world.name)) && world.text.includes(withoutFolders(file.name));
}

/** Without the TOML files that are no legends, such as a `Cargo.toml`. */
export function usable(dropped: TextFile[], open: Project): TextFile[] {
  const levels = [...dropped, open, ...open.others].filter(mayBeLevel);
  const isLegend = (file: TextFile) => mayBeLegend(file.text) || levels.some((level) => areNamesakes(file, level));
  return dropped.filter((file) => !isToml(file) || isLegend(file));
}

/** Whether dropped files join the open project: they hold no level, or one that it has or names. */
export function belongTo(open: Project, dropped: TextFile[]): boolean {
  const levels = dropped.filter(mayBeLevel);
  return levels.length === 0 || levels.some((level) => olderCopy(level, filesOf(open)) || isNamedBy(open, level));
}

/** The files among some that the open project neither has, nor takes as one of its levels' own. */
export function strangersTo(open: Project, dropped: TextFile[]): TextFile[] {
  const files = filesOf(open);
  const isOwn = (file: TextFile) => isToml(file) && files.some((level) => areNamesakes(file, level));
  return dropped.filter((file) => !olderCopy(file, files) && !isOwn(file));
}

/** The open project with files that belong to it. Its legend stays, unless a new one for it is among them. */
export function joined(open: Project, dropped: TextFile[]): Project {
  const before = filesOf(open);
  const { files, arrived } = merged(before, dropped);
  const level = files[0];
  const levels = arrived.filter((file) => mayBeLevel(file) && !isNamedBy(level, file));
  if (levels.length > 0 && !levels.includes(level)) return projectOf(files, firstLevel(levels) ?? level);
  const present = files[before.findIndex(({ name }) => name === legendNameOf(open))];
  const rivals = arrived.filter((file) => isToml(file) && (file === present || files.indexOf(file) >= before.length));
  return { ...open, ...projectOf(files, level, legendFor(level, rivals, files) ?? present) };
}

/** The project of files with a level among them. Those that were dropped `earlier` make up what it lacks. */
export function gathered(dropped: TextFile[], earlier: TextFile[]): Project {
  const { files, arrived } = merged(earlier, dropped);
  const level = firstLevel(files) ?? arrived[0];
  const own = files.filter((file) => isToml(file) && (arrived.includes(file) || areNamesakes(file, level)));
  return projectOf(files, level, legendFor(level, own, files));
}

export function withLevel(open: Project, name: string): Project {
  const files = filesOf(open);
  return projectOf(files, files.find((file) => file.name === name) ?? files[0]);
}

export function withLegendFile(open: Project, legend: ProjectFile): Project {
  const files = filesOf(open);
  return { ...open, ...projectOf(files, files[0], legend) };
}

/** A legend for the open level alone. One that it shared with other levels stays as it is for them. */
export function withOwnLegend(open: Project, legend: string): Project {
  const name = ownLegendName(open);
  if (legendNameOf(open) === name || !open.others.some(mayBeLevel)) return { ...open, legend };
  const others = filesOf(open).filter((file) => file.name !== name && file.name !== open.name);
  return { ...open, legend, legendName: name, others };
}

/** Says where the start or the exit is, or that the levels are one world. None of those holds for another level. */
export function withOwnSetting(open: Project, key: "start" | "exit" | "world", value?: Setting): Project {
  const legend = value === undefined ? withoutEntry(open.legend, "", key) : withEntry(open.legend, "", key, value);
  return legend === open.legend ? open : withOwnLegend(open, legend);
}
