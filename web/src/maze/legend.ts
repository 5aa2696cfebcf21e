// Reading a legend, and changing one entry of it while its comments and its order stay.

import { parse, stringify } from "smol-toml";
import type { Entry, Setting, Table } from "../protocol.ts";

/** A TOML file with none of these at its top is something else. */
const FIELDS =
  /^(glyphs|bind|keys|flags|conditions|groups|rooms|(room|passage)[-_]labels|goal|win|warp|strict|start|exit|world|background|separator|cell_width|separate_doors|xsb|draft|titles|ignore)$/i;

function parsed(legend: string): Table | undefined {
  try {
    return parse(legend) as Table;
  } catch {
    return undefined;
  }
}

export function mayBeLegend(toml: string): boolean {
  const fields = Object.keys(parsed(toml) ?? {}).filter((field) => field !== "version");
  return fields.length === 0 || fields.some((field) => FIELDS.test(field));
}

/** What a legend says. While it is not TOML, the lines that are count, so that its level can still be drawn. */
export function settingsOf(legend: string): Table {
  const soundLines = () => legend.split("\n").filter((line) => parsed(`${line}\n`));
  return parsed(legend) ?? parsed(`${soundLines().join("\n")}\n`) ?? {};
}

/** One table of a legend; its top is the table `""`. */
export function tableOf(legend: Table | Setting | undefined, name: string): Table {
  const isTable = (value?: Setting): value is Table => typeof value === "object" && !Array.isArray(value);
  const table = name && isTable(legend) ? legend[name] : legend;
  return isTable(table) ? table : {};
}

/** What a legend says where the answer to a question goes. */
export function settingAt(legend: string, entry: Entry): Setting | undefined {
  const settings = settingsOf(legend);
  if ("bind" in entry) return rulesOf(settings).find((rule) => selects(rule, entry.bind))?.role;
  const table = tableOf(settings, entry.table);
  return Object.hasOwn(table, entry.key) ? table[entry.key] : undefined;
}

/** With no value, the entry goes. */
export function withSetting(legend: string, entry: Entry, value: Setting | undefined): string {
  if ("bind" in entry) {
    const rest = withoutRule(legend, entry.bind);
    return value === undefined ? rest : withRule(rest, { ...entry.bind, role: value });
  }
  const { table, key } = entry;
  return value === undefined ? withoutEntry(legend, table, key) : withEntry(legend, table, key, value);
}

export function withEntry(legend: string, table: string, key: string, value: Setting): string {
  const lines = linesOf(legend);
  if (table && !findTable(lines, table)) lines.push(...(lines.length > 0 ? [""] : []), `[${table}]`);
  const { start, keys } = findTable(lines, table) ?? { start: 0, keys: [] };
  const isThere = keys.includes(key);
  const at = start + (isThere ? keys.indexOf(key) : keys.findLastIndex((other) => other !== undefined) + 1);
  const gap = !isThere && opensTable(lines[at] ?? "") ? [""] : [];
  lines.splice(at, Number(isThere), entry(key, value), ...gap);
  return checkedOr(lines, legend, (old) => withTable(old, table, { ...tableOf(old, table), [key]: value }));
}

export function withoutEntry(legend: string, table: string, key: string): string {
  if (!Object.hasOwn(tableOf(settingsOf(legend), table), key)) return legend;
  const lines = linesOf(legend);
  const { start, keys } = findTable(lines, table) ?? { start: 0, keys: [] };
  if (keys.includes(key)) {
    const isLast = table && lines.slice(start, start + keys.length).filter((line) => line.trim()).length === 1;
    if (isLast) lines.splice(start - 1, keys.length + 1);
    else lines.splice(start + keys.indexOf(key), 1);
    return textOf(lines);
  }
  const old = parsed(legend);
  const rest = Object.entries(tableOf(old, table)).filter(([other]) => other !== key);
  return old ? stringify(withTable(old, table, Object.fromEntries(rest))) : legend;
}

/** The first rule that matches counts, so the new one goes before the others. */
function withRule(legend: string, rule: Table): string {
  const lines = [...linesOf(legend), ""];
  const first = lines.findIndex((line) => /^\s*\[\[\s*bind\s*\]\]/.test(line));
  const added = ["[[bind]]", ...Object.entries(rule).map((field) => entry(...field)), ""];
  lines.splice(first < 0 ? lines.length : first, 0, ...added);
  return checkedOr(lines, legend, (old) => ({ ...old, bind: [rule, ...rulesOf(old)] }));
}

function withoutRule(legend: string, fields: Table): string {
  const lines = linesOf(legend);
  for (let start = 0; start < lines.length; start = endOfTable(lines, start + 1)) {
    const block = lines.slice(start, endOfTable(lines, start + 1));
    if (!rulesOf(parsed(textOf(block)) ?? {}).some((rule) => selects(rule, fields))) continue;
    // Comments at its end are about what follows.
    const length = block.findLastIndex((line) => /^\s*[^\s#]/.test(line)) + 1;
    lines.splice(start, length + Number(block[length] === ""));
    return textOf(lines);
  }
  return legend;
}

function rulesOf(legend: Table): Table[] {
  return [legend.bind ?? []].flat().map((rule) => tableOf(rule, ""));
}

/** Whether a rule has these fields, and beside them only its role. */
function selects({ role: _, ...rule }: Table, fields: Table): boolean {
  return JSON.stringify(rule) === JSON.stringify(fields);
}

export function written(legend: Table): string {
  const isTable = (value: Setting) => typeof value === "object" && !Array.isArray(value);
  const entries = Object.entries(legend).sort((a, b) => Number(isTable(a[1])) - Number(isTable(b[1])));
  const linesFor = ([name, value]: [string, Setting]) =>
    isTable(value) ? ["", `[${name}]`, ...Object.entries(value).map((field) => entry(...field))] : [entry(name, value)];
  return textOf(entries.flatMap(linesFor));
}

function linesOf(legend: string): string[] {
  return legend.trim() ? legend.trimEnd().split(/\r?\n/) : [];
}

function textOf(lines: string[]): string {
  const text = lines.join("\n").trim();
  return text && `${text}\n`;
}

function opensTable(line: string): boolean {
  return line.trimStart().startsWith("[");
}

function endOfTable(lines: string[], start: number): number {
  let end = start;
  while (end < lines.length && !opensTable(lines[end])) end++;
  return end;
}

/** The line after a table's heading, and the key that each line from there on has, if any. */
function findTable(lines: string[], table: string): { start: number; keys: (string | undefined)[] } | undefined {
  const keyOf = (line: string): string | undefined => Object.keys(parsed(`${line}\n`) ?? {})[0];
  const start = table ? lines.findIndex((line) => opensTable(line) && keyOf(line) === table) + 1 : 0;
  return table && start === 0 ? undefined : { start, keys: lines.slice(start, endOfTable(lines, start)).map(keyOf) };
}

function withTable(legend: Table, name: string, table: Table): Table {
  return name ? { ...legend, [name]: table } : table;
}

/** TOML has other ways to write a table. Where the new lines clash with one, all is written anew. */
function checkedOr(lines: string[], legend: string, change: (old: Table) => Table): string {
  const text = textOf(lines);
  const old = parsed(legend);
  return parsed(text) || !old ? text : stringify(change(old));
}

function entry(key: string, value: Setting): string {
  return `${/^[\w-]+$/.test(key) ? key : JSON.stringify(key)} = ${inline(value)}`;
}

function inline(value: Setting): string {
  if (typeof value !== "object") return JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.map(inline).join(", ")}]`;
  const fields = Object.entries(value).map((field) => entry(...field));
  return `{ ${fields.join(", ")} }`;
}
