// How the level stands at one step of a walk.

/** @import { Change, Data, Point, Walk } from "./view.js" */
import { byId, element } from "./dom.js";

const MOST_HELD = 300;

/** @param {string} selector */
export function drawn(selector) {
  return /** @type {SVGElement[]} */ ([...byId("drawing").querySelectorAll(selector)]);
}

/**
 * Draws a walk boldly as far as it has been walked. Before its first step, all of it is bold.
 * @param {number} number
 * @param {number} made
 */
export function showLegs(number, made) {
  const step = made || Infinity;
  for (const leg of drawn(`.legs[data-walk="${number}"]:not(.ahead) > g`)) {
    const [from, to] = `${leg.dataset.steps}`.split(" ").map(Number);
    const [line, arrows] = /** @type {SVGElement[]} */ ([...leg.children]);
    leg.classList.toggle("off", step <= from);
    // A warp is dotted already, and has only one step.
    if (line.hasAttribute("stroke-dasharray")) continue;
    line.setAttribute("pathLength", `${to - from}`);
    line.style.strokeDasharray = step < to ? `${Math.max(0, step - from)} ${to}` : "";
    arrows?.classList.toggle("off", step < to);
  }
  for (const stop of drawn("[data-from]")) {
    stop.classList.toggle("used", step < Number(stop.dataset.from));
  }
}

/**
 * @param {Point[]} places
 */
export function showWalkers(places) {
  places.forEach(([x, y], number) => {
    const walker = /** @type {SVGElement} */ (byId("walkers").children[number]);
    walker.style.transform = `translate(${x}px, ${y}px)`;
  });
}

/**
 * What is no longer in the way fades: keys taken, doors passed and conditions that hold. But the door
 * that loses the level stands out.
 * @param {Data} data
 * @param {Walk} walk
 * @param {number} step
 */
export function showState(data, walk, step) {
  const latest = (/** @type {Change[]} */ changes) =>
    new Map(changes.filter(([when]) => when <= step).map(([, number, value = 1]) => [number, value]));
  const [key, door, when, counts] = [walk.keys, walk.doors, walk.holds, walk.counts].map(latest);
  for (const [name, values] of Object.entries({ key, door, when })) {
    for (const symbol of drawn(`[data-${name}]`)) {
      symbol.classList.toggle("used", Boolean(values.get(Number(symbol.dataset[name]))));
    }
  }
  const last = walk.name === "soft-lock" ? walk.story.at(-1)?.step : undefined;
  const wasted = walk.doors.filter(([when]) => when === last).map(([, number]) => number);
  for (const symbol of drawn("[data-door]")) {
    if (symbol.classList.toggle("wasted", wasted.includes(Number(symbol.dataset.door))))
      symbol.classList.remove("used");
  }
  showTruths("flags", counts, ["off", "on"]);
  showTruths("conditions", when, ["does not hold", "holds"]);
  showBlocks(walk, step);

  const held = data.kinds.flatMap((kind, number) => {
    const count = counts.get(number);
    return count ? [{ ...kind, count }] : [];
  });
  const items = held.slice(0, MOST_HELD).map(({ name, icon, count }) => {
    const words = element("span", {}, count > 1 ? `${name} × ${count}` : name);
    return element("li", { innerHTML: icon }, " ", words);
  });
  if (held.length > MOST_HELD) items.push(element("li", {}, `and ${held.length - MOST_HELD} more`));
  byId("held").replaceChildren(...items);
}

/**
 * @param {Walk} walk
 * @param {number} step
 */
function showBlocks(walk, step) {
  const places = new Map(walk.blocks.filter(([when]) => when <= step).map(([, number, at]) => [number, at]));
  for (const block of drawn("[data-block]")) {
    const [x, y] = places.get(Number(block.dataset.block)) ?? [0, 0];
    block.style.transform = `translate(${x}px, ${y}px)`;
  }
}

/**
 * @param {string} list
 * @param {Map<number, number>} values
 * @param {[no: string, yes: string]} words
 */
function showTruths(list, values, words) {
  for (const output of byId(list).querySelectorAll("output")) {
    const isTrue = output.classList.toggle("yes", Boolean(values.get(Number(output.dataset.number))));
    output.textContent = words[Number(isTrue)];
  }
}
