// Reading a legend, and changing one entry of it while its comments and its order stay.

import { parse, stringify } from "smol-toml";
import type { Setting, Table } from "../protocol.ts";

/** Nothing, if it is not TOML. The engine then says why. */
export function parsed(legend: string): Table | undefined {
  try {
    return parse(legend) as Table;
  } catch {
    return undefined;
  }
}

/** One table of a legend; its top is the table `""`. */
export function tableOf(legend: Table | Setting | undefined, name: string): Table {
  const isTable = (value?: Setting): value is Table => typeof value === "object" && !Array.isArray(value);
  const table = name && isTable(legend) ? legend[name] : legend;
  return isTable(table) ? table : {};
}

export function withEntry(legend: string, table: string, key: string, value: Setting): string {
  const lines = legend.trim() ? legend.trimEnd().split("\n") : [];
  const opens = (line: string) => line.trimStart().startsWith("[");
  let start = table ? lines.findIndex((line) => opens(line) && table in (parsed(`${line}\n`) ?? {})) + 1 : 0;
  if (table && start === 0) start = lines.push(...(lines.length > 0 ? [""] : []), `[${table}]`);
  const end = [...lines, "["].findIndex((line, index) => index >= start && opens(line));
  const keys = lines.slice(start, end).map((line) => Object.keys(parsed(`${line}\n`) ?? {})[0]);
  const isThere = keys.includes(key);
  const at = isThere ? keys.indexOf(key) : keys.findLastIndex((other) => other !== undefined) + 1;
  const gap = !isThere && opens(lines[start + at] ?? "") ? [""] : [];
  lines.splice(start + at, Number(isThere), entry(key, value), ...gap);
  return checkedOr(lines, legend, (old) =>
    table ? { ...old, [table]: { ...tableOf(old, table), [key]: value } } : { ...old, [key]: value },
  );
}

/** The first rule that matches counts, so the new one goes before the others. */
export function withRule(legend: string, rule: Table): string {
  const lines = `${legend.trimEnd()}\n`.trimStart().split("\n");
  const first = lines.findIndex((line) => /^\s*\[\[\s*bind\s*\]\]/.test(line));
  const added = ["[[bind]]", ...Object.entries(rule).map((field) => entry(...field)), ""];
  lines.splice(first < 0 ? lines.length : first, 0, ...added);
  return checkedOr(lines, legend, (old) => ({ ...old, bind: [rule, ...[old.bind ?? []].flat()] }));
}

export function written(legend: Table): string {
  const entries = Object.entries(legend).flatMap(([name, value]) =>
    typeof value === "object"
      ? ["", `[${name}]`, ...Object.entries(value).map((field) => entry(...field))]
      : [entry(name, value)],
  );
  return `${entries.join("\n")}\n`;
}

/** TOML has other ways to write a table. Where the new lines clash with one, all is written anew. */
function checkedOr(lines: string[], legend: string, change: (old: Table) => Table): string {
  const [text, old] = [`${lines.join("\n").trim()}\n`, parsed(legend)];
  return parsed(text) || !old ? text : stringify(change(old));
}

function entry(key: string, value: Setting): string {
  return `${/^[\w-]+$/.test(key) ? key : JSON.stringify(key)} = ${inline(value)}`;
}

function inline(value: Setting): string {
  if (typeof value !== "object") return JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.map(inline).join(", ")}]`;
  return `{ ${Object.entries(value)
    .map((field) => entry(...field))
    .join(", ")} }`;
}
