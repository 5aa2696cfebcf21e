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
    byId("zoom-in").onclick = () => this.#zoom(ZOOM);
    byId("zoom-out").onclick = () => this.#zoom(1 / ZOOM);
    byId("fit").onclick = () => this.camera.fit();
    byId("find").onchange = () => this.#find(inputById("find").value);
    byId("panels").addEventListener("click", (event) => this.#openFinding(event));
    byId("sheet").addEventListener("pointermove", (event) => this.point(this.cellOf(event)));
    byId("sheet").addEventListener("pointerleave", () => this.point());
    document.addEventListener("keydown", (event) => this.#press(event));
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

  /**
   * What is ringed stays in sight, or else the walker that is followed, unless the map has been moved away from it.
   * @param {number} factor
   */
  #zoom(factor) {
    const { camera, player } = this;
    const watched = [...this.#ringed, ...(player.followed && !camera.isPainting ? [player.followed] : [])];
    const anchor = watched.find((point) => camera.shows(point));
    camera.zoom(factor, anchor && camera.pixelAt(anchor));
    if (anchor) camera.follow(anchor);
  }

  /** @param {string} wanted */
  #find(wanted) {
    const found = named([...(this.data?.regions ?? []), ...(this.data?.rooms ?? [])], wanted.trim());
    const isMissing = wanted !== "" && !found;
    byId("find").ariaInvalid = `${isMissing}`;
    byId("pointed").textContent = isMissing ? `No room or region matches “${wanted}”` : "";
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
      "+": () => this.#zoom(ZOOM),
      "=": () => this.#zoom(ZOOM),
      "-": () => this.#zoom(1 / ZOOM),
      0: () => camera.fit(),
      Escape: () => this.visit([]),
    };
    const pans = arrow && (event.shiftKey || !player.name);
    const action = pans ? () => camera.pan(both((axis) => arrow[axis] * PAN)) : actions[event.key];
    if (!action || isTaken(event) || byId("viewer").offsetParent === null) return;
    event.preventDefault();
    action();
  }
}

/**
 * The first with this name, or with a name that has it. Where the findings cut a name short, dots stand for the rest.
 * @template {{ name: string }} Named
 * @param {Named[]} all
 * @param {string} wanted
 */
function named(all, wanted) {
  const pieces = wanted.replace(/^[`“]|[`”]$/g, "").split(/…|\.\.\./);
  const literal = (/** @type {string} */ piece) => piece.trim().replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  const pattern = new RegExp(pieces.filter(Boolean).map(literal).join(".*"), "is");
  return all.find(({ name }) => name === wanted) ?? all.find(({ name }) => pattern.test(name));
}
