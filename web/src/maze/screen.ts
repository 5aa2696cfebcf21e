// The map, the verdict and the panels. Nothing else writes to them, and all that they show is of one version.
//
// Another level empties them at once. After an edit the last answer stays for a moment, since the next is nearly
// always there by then, and a map that emptied at each stroke could not be painted on.

import { byId } from "../../../crates/report/viewer/dom.js";
import type { Point } from "../../../crates/report/viewer/view.js";
import { Viewer } from "../../../crates/report/viewer/viewer.js";
import { sentence } from "../page.ts";
import type { Place, View } from "../protocol.ts";
import { centreOf, dataOf, type Glyphs, sketch } from "./sketch.ts";

/** For how many milliseconds the answer about the version before may stay. */
export const MOMENT = 150;
const LISTS = ["findings", "facts", "flags", "conditions", "assumptions"];

export class Screen {
  readonly viewer = new Viewer();
  #page = byId("maze-page");
  /** The cells of the version that is open, if the page can tell them. */
  #cells: Glyphs | undefined;
  /** Those of the version that is drawn. */
  #drawnCells: Glyphs | undefined;
  #isAnswered = false;
  #timer = 0;

  /** Whether the engine has drawn the version that is open. */
  get isAnswered(): boolean {
    return this.#isAnswered;
  }

  /** Turns to another version, about which nothing is known yet. */
  turnTo(cells: Glyphs | undefined, isEdit: boolean): void {
    this.#cells = cells;
    this.#isAnswered = false;
    this.#page.ariaBusy = "true";
    byId("audit-again").hidden = true;
    const drawn = this.#drawnCells;
    const isSameShape = cells?.rows === drawn?.rows && cells?.columns === drawn?.columns;
    if (!isEdit || !isSameShape) {
      this.showUnanswered();
      this.#sayAuditing();
      if (!isEdit) this.viewer.camera.fit();
      return;
    }
    if (cells) byId("pending").replaceChildren(...sketch(cells, drawn));
    this.#timer ||= window.setTimeout(() => this.#withdrawAnswer(), MOMENT);
  }

  /** The engine has made the markup, with all names escaped. Parts that a view lacks are emptied. */
  show({ parts, data }: View, walk?: string): void {
    this.#beginDrawing();
    this.#isAnswered = true;
    for (const id of ["drawing", "key", "findings", "facts", "flags", "conditions"])
      byId(id).innerHTML = parts[id] ?? "";
    if (parts.verdict) byId("verdict").innerHTML = parts.verdict;
    else if (parts.verdict === "") this.#sayAuditing();
    this.viewer.show(data, walk);
  }

  /** Leaves only the cells, as far as they are known. */
  showUnanswered(cells = this.#cells): void {
    this.#beginDrawing();
    this.#isAnswered = false;
    for (const id of [...LISTS, "key"]) byId(id).replaceChildren();
    byId("drawing").replaceChildren(...(cells ? sketch(cells) : []));
    byId("drawing").classList.add("sketch");
    this.viewer.show(dataOf(cells, this.viewer.data?.size ?? [1, 1]));
  }

  say(...words: (Node | string)[]): void {
    byId("verdict").replaceChildren(...words);
  }

  /** No more is coming. */
  rest(): void {
    this.#page.ariaBusy = "false";
  }

  pointOf(place: Place): Point {
    if (typeof place !== "string") return centreOf(place);
    return this.viewer.data?.rooms.find((room) => room.name === place)?.at ?? [0, 0];
  }

  #sayAuditing(): void {
    this.say(...sentence("doubt", "auditing…"));
  }

  #beginDrawing(): void {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#drawnCells = this.#cells;
    this.#page.classList.remove("unanswered", "lost");
    byId("drawing").classList.remove("sketch");
    for (const id of ["pending", "asked"]) byId(id).replaceChildren();
  }

  /** A map with its new cells marked is still true, but for the walks on it. */
  #withdrawAnswer(): void {
    this.#timer = 0;
    this.#sayAuditing();
    if (this.#cells) {
      for (const id of LISTS) byId(id).replaceChildren();
      this.#page.classList.add("unanswered");
      this.viewer.show(dataOf(this.#cells, [1, 1]));
    } else {
      this.showUnanswered();
    }
  }
}
