// A text level as cells that can be painted. A role that has no glyph yet gets one in the legend.

import type { Cell, Draft, Table } from "../protocol.ts";
import { settingsOf, tableOf, withEntry, withoutEntry, written } from "./legend.ts";
import { ending, MOST_EDITED, type Project, renamed } from "./project.ts";

const LETTERS = "abcdefghijklmnopqrstuvwxyz";
const DEFAULTS: [glyph: string, role: string][] = [
  ["#", "wall"],
  [".", "floor"],
  ["0", "start"],
  ["@", "start"],
  ["1", "exit"],
  ...[...LETTERS].flatMap((letter): [string, string][] => [
    [letter, `key ${letter}`],
    [letter.toUpperCase(), `door ${letter}`],
  ]),
];
const ARROWS: Record<string, string> = { up: "^↑", down: "v↓", left: "<←", right: ">→" };
const LIKENESSES = { block: "$", plate: "_", target: "_", ice: "=", teleport: "(", landing: ")", resets: "!" };
const SIGNS = "~*+=%&$!?:23456789";
/** Where the glyphs come from once signs and letters have run out. */
const IDEOGRAPHS = 0x4e00;

/** With a glyph that means nothing, a text is still taken for a grid, unless one of these shows it to be something else. */
const OTHER_SIGNS = /[\s,;:{[<"]/;
const OTHER_ENDINGS = ["csv", "tsv", "dot", "gv", "json", "xsb", "sok"];

/** What a block or a start can stand on. */
const GROUND = /^(plate|target|ice)\b/;
const STANDING = /^(block|start)$/;

/** What a text has around its rows. */
interface Frame {
  hasSize: boolean;
  end: string;
  newline: string;
}

export class Sheet {
  /** The roles of each glyph, one on a line. */
  #roles = new Map(DEFAULTS);
  #declared = new Set<string>();
  #brushGlyphs: Set<string>;
  #legend: string;
  /** Whether nothing but its exit says what the level's goal is. */
  #goalIsItsExit = false;
  #isChanged = false;
  /** Rows may differ in length. */
  readonly cells: string[][] = [];

  private constructor(
    readonly project: Project,
    readonly frame: Frame = { hasSize: false, end: "", newline: "\n" },
  ) {
    this.#legend = project.legend;
    this.#brushGlyphs = new Set(project.brushGlyphs);
    for (const [glyph, roles] of Object.entries(tableOf(settingsOf(project.legend), "glyphs"))) {
      this.#roles.set(plain(glyph), [roles].flat().join("\n"));
      this.#declared.add(plain(glyph));
    }
  }

  /** Nothing, unless the project is one level of text in which each character is a cell. It may be in error. */
  static of(project: Project): Sheet | undefined {
    const { name, text } = project;
    const legend = settingsOf(project.legend);
    if (text.length > MOST_EDITED || ["separator", "cell_width", "xsb"].some((key) => key in legend)) return undefined;
    if (OTHER_ENDINGS.includes(ending(name))) return undefined;
    const all = text.split(/\r?\n/);
    const isRow = (line: string) => line.trim() !== "";
    const lines = all.slice(all.findIndex(isRow), all.findLastIndex(isRow) + 1);
    const end = lines.at(-1) === "0 0" ? `${lines.pop()}\n` : "";
    const hasSize = new RegExp(`^${lines.length - 1} \\d+\\s*$`).test(lines[0] ?? "");
    const sheet = new Sheet(project, { hasSize, end, newline: text.includes("\r\n") ? "\r\n" : "\n" });
    for (const line of lines.slice(Number(hasSize))) {
      const row = glyphsOf(sheet.#roles.has(" ") ? line : line.trimEnd());
      if (row.length === 0 || !row.every((glyph) => sheet.rolesOf(glyph) || !OTHER_SIGNS.test(glyph))) return undefined;
      sheet.cells.push(row);
    }
    sheet.#goalIsItsExit = !("goal" in legend || "win" in legend || "exit" in legend) && sheet.#hasExit();
    return sheet.rows > 0 && sheet.rows * sheet.columns <= 2 * MOST_EDITED ? sheet : undefined;
  }

  /** A copy of any level that can be edited: a grid as text, and a graph as JSON. */
  static copy(draft: Draft, of: Project): Project {
    // In a copy the guesses look like facts, so its legend says that they are not.
    const doubt: Table = draft.isGuessed ? { draft: true } : {};
    if ("file" in draft) {
      const text = `${JSON.stringify(draft.file, null, 2)}\n`;
      return { name: renamed(of, "json"), text, legend: written(doubt), others: [], isCopy: true };
    }
    const project = { name: renamed(of, "txt"), text: "", legend: written({ ...doubt, ...draft.legend }), others: [] };
    const sheet = new Sheet(project);
    const glyphs = new Map<string, string>();
    sheet.#isChanged = true;
    for (const row of draft.cells) {
      sheet.cells.push([]);
      for (const roles of row) {
        const glyph = glyphs.get(`${roles}`) ?? sheet.#glyph(roles);
        glyphs.set(`${roles}`, glyph);
        sheet.cells[sheet.rows - 1].push(glyph);
      }
    }
    return sheet.finish();
  }

  get rows(): number {
    return this.cells.length;
  }

  get columns(): number {
    return this.cells.reduce((most, row) => Math.max(most, row.length), 0);
  }

  /** The roles that its glyphs have. */
  get roles(): string[] {
    return [...new Set([...this.#declared, ...this.#used()])].flatMap((glyph) => this.rolesOf(glyph).split("\n"));
  }

  rolesOf(glyph: string): string {
    return this.#roles.get(plain(glyph)) ?? "";
  }

  /** The cells that have a role. */
  find(role: string): Cell[] {
    const glyphs = new Set([...this.#used()].filter((glyph) => this.rolesOf(glyph).split("\n").includes(role)));
    return this.cells.flatMap((row, y) => row.flatMap((glyph, x): Cell[] => (glyphs.has(glyph) ? [[y, x]] : [])));
  }

  /** Gives a cell just these roles. */
  paint([row, column]: Cell, roles: string[]): void {
    const glyphs = this.cells[row];
    if (!glyphs || column >= this.columns || this.rolesOf(glyphs[column] ?? "") === roles.join("\n")) return;
    while (glyphs.length < column) glyphs.push(this.#filler());
    glyphs[column] = this.#glyph(roles);
    this.#isChanged = true;
  }

  /** Gives a cell a role in place of what it had, but lets a block or a start stand on a plate or on ice. */
  brush(cell: Cell, role: string): void {
    const standing = [role, ...this.#rolesAt(cell)].find((it) => STANDING.test(it));
    const ground = [role, ...this.#rolesAt(cell)].find((it) => GROUND.test(it));
    this.paint(cell, standing && ground && [standing, ground].includes(role) ? [standing, ground] : [role]);
  }

  erase(cell: Cell, role: string): void {
    const rest = this.#rolesAt(cell).filter((other) => other !== role);
    this.paint(cell, rest.length > 0 ? rest : ["floor"]);
  }

  /** Rows and columns come and go at the far side, within its wall if it has one. */
  resize(rows: number, columns: number): void {
    const wall = this.#glyph(["wall"]);
    const floor = this.#glyph(["floor"]);
    const old = { rows: this.rows, columns: this.columns };
    const isWall = (glyphs: string[]) => glyphs.every((glyph) => glyph === wall);
    const column = (index: number) => this.cells.map((row) => row.at(index) ?? "");
    const [top, bottom, left, right] = [this.cells[0], this.cells[this.rows - 1], column(0), column(-1)].map(isWall);
    const cell = (y: number, x: number) => {
      const isEdge =
        (top && y === 0) || (bottom && y === rows - 1) || (left && x === 0) || (right && x === columns - 1);
      const isOld = y < old.rows - Number(bottom) && x < old.columns - Number(right);
      return isEdge ? wall : isOld ? (this.cells[y][x] ?? this.#filler()) : floor;
    };
    const cells = Array.from({ length: rows }, (_, y) => Array.from({ length: columns }, (_, x) => cell(y, x)));
    this.cells.splice(0, this.rows, ...cells);
    this.#isChanged = true;
  }

  finish(): Project {
    if (!this.#isChanged) return this.project;
    const { hasSize, end, newline } = this.frame;
    const lines = [...(hasSize ? [`${this.rows} ${this.columns}`] : []), ...this.cells.map((row) => row.join(""))];
    const text = `${lines.join("\n")}\n${end}`.replaceAll("\n", newline);
    // Or the level would quietly get another goal.
    let legend = this.#goalIsItsExit && !this.#hasExit() ? withEntry(this.#legend, "", "goal", "exit") : this.#legend;
    const used = this.#used();
    for (const glyph of this.#brushGlyphs) if (!used.has(glyph)) legend = withoutEntry(legend, "glyphs", glyph);
    return { ...this.project, text, legend, brushGlyphs: [...this.#brushGlyphs].filter((glyph) => used.has(glyph)) };
  }

  #used(): Set<string> {
    const used = new Set<string>();
    for (const row of this.cells) for (const glyph of row) used.add(glyph);
    return used;
  }

  #rolesAt([row, column]: Cell): string[] {
    return this.rolesOf(this.cells[row]?.[column] ?? "").split("\n");
  }

  #hasExit(): boolean {
    return [...this.#used()].some((glyph) => this.rolesOf(glyph).split("\n").includes("exit"));
  }

  /** What a short row is made longer with. */
  #filler(): string {
    return this.#roles.has(" ") ? " " : this.#glyph(["wall"]);
  }

  /** One that the level uses if there is one, and else one that is like its role. */
  #glyph(roles: string[]): string {
    const wanted = roles.join("\n");
    const used = this.#used();
    const known = [...used, ...this.#roles.keys()].find((glyph) => this.rolesOf(glyph) === wanted);
    if (known) return known;
    const [word, ...rest] = roles[0].split(" ");
    const letters = (rest.join("") + LETTERS).toLowerCase().replace(/[^a-z]/g, "");
    const wishes = { ...LIKENESSES, key: letters, door: letters.toUpperCase(), "one-way": ARROWS[rest[0]] }[word] ?? "";
    const isFree = (glyph: string) => !used.has(glyph) && !this.#declared.has(glyph);
    let glyph = [...wishes, ...SIGNS].find(isFree);
    for (let code = IDEOGRAPHS; !glyph; code++) glyph = [String.fromCodePoint(code)].find(isFree);
    this.#roles.set(glyph, wanted);
    this.#declared.add(glyph);
    this.#brushGlyphs.add(glyph);
    this.#legend = withEntry(this.#legend, "glyphs", glyph, roles.length > 1 ? roles : wanted);
    return glyph;
  }
}

function glyphsOf(row: string): string[] {
  return /^[ -~]*$/.test(row) ? row.split("") : Array.from(new Intl.Segmenter().segment(row), (it) => it.segment);
}

/** Editors add and drop the variation selectors of emoji. */
function plain(glyph: string): string {
  return glyph.length > 1 ? glyph.replace(/\ufe0e|\ufe0f/g, "") : glyph;
}
