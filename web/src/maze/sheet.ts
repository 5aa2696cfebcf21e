// A text level as cells that can be painted. A role that has no glyph yet gets one in the legend.

import type { Cell, Draft, Project, Setting } from "../protocol.ts";
import { parsed, tableOf, withEntry, written } from "./legend.ts";
import { MOST_EDITED, renamed } from "./project.ts";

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
const SIGNS = "~*+=%&$!?:23456789";
/** Where the glyphs come from once signs and letters have run out. */
const IDEOGRAPHS = 0x4e00;

export class Sheet {
  /** The roles of each glyph, one on a line. */
  #roles = new Map(DEFAULTS);
  #declared = new Set<string>();
  #legend: string;

  private constructor(
    readonly project: Project,
    readonly cells: string[][],
    readonly frame = { hasSize: false, end: "", newline: "\n" },
  ) {
    this.#legend = project.legend;
    for (const [glyph, roles] of Object.entries(tableOf(parsed(project.legend), "glyphs"))) {
      this.#roles.set(plain(glyph), [roles].flat().join("\n"));
      this.#declared.add(plain(glyph));
    }
  }

  /** Nothing, unless the project is one level of text in which each character is a cell. */
  static of(project: Project): Sheet | undefined {
    const legend = parsed(project.legend);
    if (!legend || project.text.length > MOST_EDITED || "separator" in legend || "cell_width" in legend)
      return undefined;
    const [all, isRow] = [project.text.split(/\r?\n/), (line: string) => line.trim() !== ""];
    const lines = all.slice(all.findIndex(isRow), all.findLastIndex(isRow) + 1);
    const end = lines.at(-1) === "0 0" ? `${lines.pop()}\n` : "";
    const hasSize = new RegExp(`^${lines.length - 1} \\d+\\s*$`).test(lines[0] ?? "");
    const sheet = new Sheet(project, [], { hasSize, end, newline: project.text.includes("\r\n") ? "\r\n" : "\n" });
    for (const line of lines.slice(Number(hasSize))) {
      const row = sheet.#roles.has(" ") ? line : line.trimEnd();
      sheet.cells.push(
        /^[ -~]*$/.test(row) ? [...row] : Array.from(new Intl.Segmenter().segment(row), (it) => it.segment),
      );
      const cells = sheet.cells[sheet.rows - 1];
      if (cells.length !== sheet.columns || !cells.every((glyph) => sheet.#roles.has(plain(glyph)))) return undefined;
    }
    return sheet.columns > 0 ? sheet : undefined;
  }

  /** A copy of any level that can be edited: a grid as text, and a graph as JSON. */
  static copy(draft: Draft, of: Project): Project {
    if ("file" in draft) {
      return { name: renamed(of, "json"), text: `${JSON.stringify(draft.file, null, 2)}\n`, legend: "", others: [] };
    }
    const project = { name: renamed(of, "txt"), text: "", legend: written(draft.legend), others: [] };
    const [sheet, glyphs] = [new Sheet(project, []), new Map<string, string>()];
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
    return this.cells[0]?.length ?? 0;
  }

  /** The roles that its glyphs have. */
  get roles(): string[] {
    return [...new Set([...this.#declared, ...this.cells.flat()])].flatMap((glyph) => this.rolesOf(glyph).split("\n"));
  }

  rolesOf(glyph: string): string {
    return this.#roles.get(plain(glyph)) ?? "";
  }

  /** The cells that have just this role. */
  find(role: string): Cell[] {
    return this.cells.flatMap((row, y) =>
      row.flatMap((glyph, x): Cell[] => (this.rolesOf(glyph) === role ? [[y, x]] : [])),
    );
  }

  paint(cells: Cell[], roles: string[]): void {
    const glyph = this.#glyph(roles);
    for (const [row, column] of cells) {
      if (row < this.rows && column < this.columns) this.cells[row][column] = glyph;
    }
  }

  set(table: string, key: string, value: Setting): void {
    this.#legend = withEntry(this.#legend, table, key, value);
  }

  /** Rows and columns come and go at the far side, within its wall if it has one. */
  resize(rows: number, columns: number): void {
    const [wall, floor] = [this.#glyph(["wall"]), this.#glyph(["floor"])];
    const isWall = (glyphs: string[]) => glyphs.every((glyph) => glyph === wall);
    const column = (index: number) => this.cells.map((row) => row.at(index) ?? "");
    const [top, bottom, left, right] = [this.cells[0], this.cells[this.rows - 1], column(0), column(-1)].map(isWall);
    const cell = (y: number, x: number) => {
      const isEdge =
        (top && y === 0) || (bottom && y === rows - 1) || (left && x === 0) || (right && x === columns - 1);
      const isOld = y < this.rows - Number(bottom) && x < this.columns - Number(right);
      return isEdge ? wall : isOld ? this.cells[y][x] : floor;
    };
    const cells = Array.from({ length: rows }, (_, y) => Array.from({ length: columns }, (_, x) => cell(y, x)));
    this.cells.splice(0, this.rows, ...cells);
  }

  finish(): Project {
    const { hasSize, end, newline } = this.frame;
    const lines = [...(hasSize ? [`${this.rows} ${this.columns}`] : []), ...this.cells.map((row) => row.join(""))];
    return { ...this.project, text: `${lines.join("\n")}\n${end}`.replaceAll("\n", newline), legend: this.#legend };
  }

  /** One that the level uses if there is one, and else one that is like its role. */
  #glyph(roles: string[]): string {
    const [wanted, used] = [roles.join("\n"), new Set(this.cells.flat())];
    const known = [...used, ...this.#roles.keys()].find((glyph) => this.rolesOf(glyph) === wanted);
    if (known) return known;
    const [word, ...rest] = roles[0].split(" ");
    const letters = (rest.join("") + LETTERS).toLowerCase().replace(/[^a-z]/g, "");
    const wishes = { key: letters, door: letters.toUpperCase(), "one-way": ARROWS[rest[0]] }[word] ?? "";
    const isFree = (glyph: string) => !used.has(glyph) && !this.#declared.has(glyph);
    let glyph = [...wishes, ...SIGNS].find(isFree);
    for (let code = IDEOGRAPHS; !glyph; code++) glyph = [String.fromCodePoint(code)].find(isFree);
    this.#roles.set(glyph, wanted);
    this.#declared.add(glyph);
    this.set("glyphs", glyph, roles.length > 1 ? roles : wanted);
    return glyph;
  }
}

/** Editors add and drop the variation selectors of emoji. */
function plain(glyph: string): string {
  return glyph.length > 1 ? glyph.replace(/\ufe0e|\ufe0f/g, "") : glyph;
}
