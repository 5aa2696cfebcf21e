// Which part of the drawing the sheet shows, and moving it by mouse and by touch.

/** @import { Point } from "./view.js" */
import { byId, clamp } from "./dom.js";

/** The pixels that are kept free around a level, for the rulers. */
const BORDER = 26;
/** The most pixels for a unit of the drawing: of a whole level, and at all. */
const LARGEST_FIT = 2.4;
const LARGEST = 5;

export class Camera {
  /** The pixels for a unit of the drawing. */
  scale = 1;
  /** Whether one finger, or the main button, is left to a brush. */
  isPainting = false;
  /** @type {Point} */
  frame = [1, 1];
  /** @type {Point} */
  #centre = [0, 0];
  /** @type {Point} */
  #size = [1, 1];
  #isFitted = true;
  /** @type {Map<number, Point>} */
  #pointers = new Map();
  #sheet = byId("sheet");
  #moved;

  /** @param {() => void} moved */
  constructor(moved) {
    this.#moved = moved;
    const sheet = this.#sheet;
    new ResizeObserver(() => this.#measure()).observe(sheet);
    sheet.addEventListener("wheel", (event) => this.#roll(event), { passive: false });
    sheet.addEventListener("dblclick", (event) => {
      if (!this.isPainting) this.zoom(2, this.pixelOf(event));
    });
    sheet.addEventListener("pointerdown", (event) => {
      sheet.setPointerCapture(event.pointerId);
      this.#pointers.set(event.pointerId, this.pixelOf(event));
    });
    sheet.addEventListener("pointermove", (event) => this.#drag(event));
    for (const end of /** @type {const} */ (["pointerup", "pointercancel"])) {
      sheet.addEventListener(end, (event) => this.#pointers.delete(event.pointerId));
    }
  }

  /**
   * Turns to a drawing. One of the same size as the last is seen from the same place.
   * @param {Point} size
   */
  open(size) {
    if (`${size}` === `${this.#size}`) return this.#moved();
    this.#size = size;
    this.#isFitted = true;
    this.#measure();
  }

  fit() {
    this.#look(this.#centre, 0);
  }

  /**
   * @param {number} factor
   * @param {Point} [pixel] What stays in its place; by default the middle.
   */
  zoom(factor, pixel = [this.frame[0] / 2, this.frame[1] / 2]) {
    const scale = clamp(this.scale * factor, this.#fitting(this.#size), LARGEST);
    const [fixed, share] = [this.pointAt(pixel), this.scale / scale];
    this.#look(
      both((axis) => fixed[axis] + (this.#centre[axis] - fixed[axis]) * share),
      scale,
    );
  }

  /** @param {Point} pixels */
  pan(pixels) {
    const centre = both((axis) => this.#centre[axis] + pixels[axis] / this.scale);
    this.#look(centre, this.scale);
  }

  /**
   * Moves as little as will bring a point well into view.
   * @param {Point} point
   */
  follow(point) {
    const pixel = this.pixelAt(point);
    const excess = both((axis) => pixel[axis] - clamp(pixel[axis], this.frame[axis] * 0.2, this.frame[axis] * 0.8));
    if (!this.#isFitted && excess.some(Boolean)) this.pan(excess);
  }

  /**
   * Goes near enough to read what lies at some points, but keeps them all in view.
   * @param {Point[]} points
   */
  visit(points) {
    const least = both((axis) => Math.min(...points.map((point) => point[axis])));
    const most = both((axis) => Math.max(...points.map((point) => point[axis])));
    const whole = this.#fitting(both((axis) => most[axis] - least[axis] + 60));
    const centre = both((axis) => (least[axis] + most[axis]) / 2);
    this.#look(centre, Math.min(whole, Math.max(this.scale, 1)));
  }

  /** @param {Point} point */
  shows(point) {
    return this.pixelAt(point).every((pixel, axis) => pixel >= 0 && pixel <= this.frame[axis]);
  }

  /** @param {MouseEvent} event */
  pixelOf(event) {
    const { x, y } = this.#sheet.getBoundingClientRect();
    return /** @type {Point} */ ([event.clientX - x, event.clientY - y]);
  }

  /** @param {Point} pixel */
  pointAt(pixel) {
    return both((axis) => this.#centre[axis] + (pixel[axis] - this.frame[axis] / 2) / this.scale);
  }

  /** @param {Point} point */
  pixelAt(point) {
    return both((axis) => (point[axis] - this.#centre[axis]) * this.scale + this.frame[axis] / 2);
  }

  #measure() {
    const { width, height } = this.#sheet.getBoundingClientRect();
    if (width === 0) return;
    this.frame = [width, height];
    this.#look(this.#centre, this.#isFitted ? 0 : this.scale);
  }

  /** @param {Point} size */
  #fitting(size) {
    const scales = both((axis) => Math.max(1, this.frame[axis] - 2 * BORDER) / size[axis]);
    return Math.min(...scales, LARGEST_FIT);
  }

  /**
   * The level never leaves the sheet, and is in its middle wherever it fits.
   * @param {Point} centre
   * @param {number} scale
   */
  #look(centre, scale) {
    const fitting = this.#fitting(this.#size);
    this.#isFitted = scale <= fitting;
    this.scale = Math.max(scale, fitting);
    this.#centre = both((axis) => {
      const middle = this.#size[axis] / 2;
      const slack = Math.max(0, middle - (this.frame[axis] / 2 - BORDER) / this.scale);
      return clamp(centre[axis], middle - slack, middle + slack);
    });
    const box = [...this.pointAt([0, 0]), ...both((axis) => this.frame[axis] / this.scale)];
    byId("board").setAttribute("viewBox", box.join(" "));
    this.#moved();
  }

  /** @param {WheelEvent} event */
  #roll(event) {
    event.preventDefault();
    // A pinch on a touchpad comes as a wheel with Ctrl, in small amounts.
    const amount = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 4 : 1);
    this.zoom(2 ** (-clamp(amount, -200, 200) / 300), this.pixelOf(event));
    this.pan([event.deltaX, 0]);
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    const [before, now] = [this.#pointers.get(event.pointerId), this.pixelOf(event)];
    if (!before) return;
    this.#pointers.set(event.pointerId, now);
    const other = [...this.#pointers.values()].find((pixel) => pixel !== now);
    if (other) {
      const apart = (/** @type {Point} */ [x, y]) => Math.hypot(x - other[0], y - other[1]) || 1;
      this.zoom(apart(now) / apart(before), other);
      this.pan(both((axis) => (before[axis] - now[axis]) / 2));
    } else if (!this.isPainting || event.buttons !== 1) {
      this.pan(both((axis) => before[axis] - now[axis]));
    }
  }
}

/**
 * @param {(axis: 0 | 1) => number} along
 * @returns {Point}
 */
export function both(along) {
  return [along(0), along(1)];
}
