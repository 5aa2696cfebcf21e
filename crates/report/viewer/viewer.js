// The viewer of a level, for the page that `--html` writes and for the playground.

/** @import { Data, Point } from "./view.js" */
import { both, Camera } from "./camera.js";
import { ARROWS, byId, element, inputById, isTaken, tuples } from "./dom.js";
import { drawOverlay } from "./overlay.js";
import { Player } from "./player.js";

/** What one press does: to the scale, and in pixels. */
const ZOOM = 1.5;
const PAN = 80;

export class Viewer {
  /** @type {Data | undefined} */
  data;
  camera = new Camera(() => this.data && drawOverlay(this.camera, this.data, this.#ringed));
  player = new Player(this.camera);
  /** @type {Point[]} */
  #ringed = [];

  constructor() {
    byId("zoom-in").onclick = () => this.camera.zoom(ZOOM);
    byId("zoom-out").onclick = () => this.camera.zoom(1 / ZOOM);
    byId("fit").onclick = () => this.camera.fit();
    byId("find").onchange = () => this.#find(inputById("find").value);
    byId("panels").addEventListener("click", (event) => this.#openFinding(event));
    byId("sheet").addEventListener("pointermove", (event) => this.point(this.cellOf(event)));
    byId("sheet").addEventListener("pointerleave", () => this.point());
    document.addEventListener("keydown", (event) => this.#press(event));
    // Firefox presses a button when Space comes up.
    document.addEventListener("keyup", (event) => {
      if (event.key === " " && this.#isFor(event)) event.preventDefault();
    });
  }

  /**
   * Takes over a drawing that is in the document.
   * @param {Data} data
   * @param {string} [walk] The name of the walk to begin with.
   */
  show(data, walk) {
    this.data = data;
    this.#ringed = [];
    byId("find").hidden = Boolean(data.grid);
    byId("names").replaceChildren();
    for (const { name } of [...data.regions, ...data.rooms]) {
      byId("names").append(element("option", { value: name }));
    }
    this.player.open(data, walk);
    this.camera.open(data.size);
  }

  /** @param {Point[]} points */
  ring(points) {
    this.#ringed = points;
    this.camera.pan([0, 0]);
  }

  /**
   * Rings some points, and brings them into view.
   * @param {Point[]} points
   */
  visit(points) {
    this.ring(points);
    if (points.length > 0) this.camera.visit(points);
  }

  /**
   * The row and the column under a pointer, counted from 0.
   * @param {MouseEvent} event
   * @returns {[number, number] | undefined}
   */
  cellOf(event) {
    const grid = this.data?.grid;
    if (!grid) return undefined;
    const point = this.camera.pointAt(this.camera.pixelOf(event));
    const [column, row] = both((axis) => Math.floor((point[axis] - grid.rim) / grid.cell));
    const isInside = row >= 0 && column >= 0 && row < grid.rows && column < grid.columns;
    return isInside ? [row, column] : undefined;
  }

  /**
   * Says which cell is pointed at.
   * @param {[number, number]} [cell]
   */
  point(cell) {
    byId("pointed").textContent = cell ? `row ${cell[0] + 1}, column ${cell[1] + 1}` : "";
  }

  /** @param {string} wanted */
  #find(wanted) {
    const all = [...(this.data?.regions ?? []), ...(this.data?.rooms ?? [])];
    const found =
      all.find(({ name }) => name === wanted) ??
      all.find(({ name }) => name.toLowerCase().includes(wanted.toLowerCase()));
    const region = this.data?.regions.find((region) => region === found);
    this.visit(wanted && found && !region ? [found.at] : []);
    if (!wanted || !region) return;
    this.camera.visit([-0.5, 0.5].map((half) => both((axis) => region.at[axis] + region.size[axis] * half)));
  }

  /** @param {MouseEvent} event */
  #openFinding({ target }) {
    const finding = target instanceof Element ? target.closest("button") : null;
    if (!finding?.dataset.at) return;
    if (finding.name === "soft-lock") {
      this.player.choose(finding.name);
      this.player.seek(Infinity);
    }
    this.visit(/** @type {Point[]} */ (tuples(finding.dataset.at)));
  }

  /** @param {KeyboardEvent} event */
  #isFor(event) {
    return !isTaken(event) && byId("viewer").offsetParent !== null;
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { camera, player } = this;
    const arrow = ARROWS[event.key];
    /** @type {Record<string, (() => void) | undefined>} */
    const actions = {
      ArrowLeft: () => player.seek(player.step - 1),
      ArrowRight: () => player.seek(player.step + 1),
      ArrowUp: () => player.skip(false),
      ArrowDown: () => player.skip(true),
      Home: () => player.seek(0),
      End: () => player.seek(Infinity),
      " ": () => player.toggle(),
      "+": () => camera.zoom(ZOOM),
      "=": () => camera.zoom(ZOOM),
      "-": () => camera.zoom(1 / ZOOM),
      0: () => camera.fit(),
      Escape: () => this.visit([]),
    };
    const pans = arrow && (event.shiftKey || !player.name);
    const action = pans ? () => camera.pan(both((axis) => arrow[axis] * PAN)) : actions[event.key];
    if (!action || !this.#isFor(event)) return;
    event.preventDefault();
    action();
  }
}
