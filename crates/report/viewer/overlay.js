// What keeps its size while the map zooms: rulers, names and rings.

/** @import { Data, Grid, Point } from "./view.js" */
/** @import { Camera } from "./camera.js" */
import { byId, shape } from "./dom.js";

/** The height of the upper ruler, and the width of the left one. */
const RULERS = [18, 24];
/** Below this scale, the names in the drawing are under 10 px high. */
const LEGIBLE = 0.8;
/** Below this one, a graph with regions names only those, and its lines keep their width. */
const ROOMY = 0.3;
const MOST_NAMES = 150;

/**
 * @param {Camera} camera
 * @param {Data} data
 * @param {Point[]} ringed
 */
export function drawOverlay(camera, data, ringed) {
  const isFar = byId("board").classList.toggle("far", camera.scale < LEGIBLE);
  byId("board").classList.toggle("distant", !data.grid && camera.scale < ROOMY);
  const rings = ringed.map((point) => {
    const [cx, cy] = camera.pixelAt(point);
    return shape("circle", { class: "ring", cx, cy, r: Math.max(11, 13 * data.zoom * camera.scale + 4) });
  });
  const labels = data.grid ? rulers(camera, data.grid) : isFar ? names(camera, data) : [];
  byId("overlay").replaceChildren(...rings, ...labels);
}

/**
 * Rows and columns count from 1, as in the findings.
 * @param {Camera} camera
 * @param {Grid} grid
 */
function rulers(camera, { rows, columns, cell, rim }) {
  const every = [1, 2, 5, 10, 20, 50, 100, 200, 500].find((it) => it * cell * camera.scale >= 24);
  const [stride, origin] = [every ?? 1000, camera.pixelAt([rim, rim])];
  return [columns, rows].map((count, axis) => {
    // A ruler lies along the level's edge, or along the sheet's once that is out of sight.
    const [breadth, pitch] = [RULERS[axis], cell * camera.scale];
    const across = Math.max(0, origin[1 - axis] - rim * camera.scale - breadth - 1);
    const band = axis ? { x: across, width: breadth, height: "100%" } : { y: across, width: "100%", height: breadth };
    const ruler = shape("g", { class: "ruler" }, ...(across > 0 ? [] : [shape("rect", band)]));
    for (let number = stride; number <= count; number += stride) {
      const along = origin[axis] + (number - 0.5) * pitch;
      if (along < RULERS[1 - axis] || along > camera.frame[axis]) continue;
      const [x, y] = axis ? [across + breadth / 2, along] : [along, across + breadth / 2];
      ruler.append(shape("text", { x, y }, `${number}`));
    }
    return ruler;
  });
}

/**
 * As many names as have room, those of regions first.
 * @param {Camera} camera
 * @param {Data} data
 */
function names(camera, { rooms, regions }) {
  /** @type {{ x: number, y: number, half: number }[]} */
  const placed = [];
  /** @type {(kind: string, name: string, at: Point) => SVGElement[]} */
  const label = (kind, name, at) => {
    const [[x, y], [width, height]] = [camera.pixelAt(at), camera.frame];
    const half = name.length * (kind === "region" ? 4 : 3.1) + 3;
    const isSeen = x > 0 && y > 0 && x < width && y < height && placed.length < MOST_NAMES;
    const isFree = (/** @type {typeof placed[0]} */ other) =>
      Math.abs(other.x - x) > other.half + half || Math.abs(other.y - y) > 16;
    if (!isSeen || !placed.every(isFree)) return [];
    placed.push({ x, y, half });
    return [shape("text", { class: kind, x, y }, name)];
  };
  const hasRooms = regions.length === 0 || camera.scale > ROOMY;
  return [
    ...regions.flatMap(({ name, at: [x, y], size }) => label("region", name, [x, y - size[1] / 2 + 20])),
    ...(hasRooms ? rooms : []).flatMap((room) => label("room", room.label, room.at)),
  ];
}
