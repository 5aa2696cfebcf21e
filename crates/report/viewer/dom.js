// Small helpers for the document. Names come from files and links, so strings only ever become text.

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} id */
export function inputById(id) {
  return /** @type {HTMLInputElement} */ (byId(id));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * @param {() => unknown} action
 * @param {(Node | string)[]} children
 */
export function button(action, ...children) {
  return element("button", { type: "button", onclick: action }, ...children);
}

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, `${value}`);
  made.append(...children);
  return made;
}

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
export function clamp(value, least, most) {
  return Math.max(least, Math.min(value, most));
}

/**
 * The numbers of a text such as `1 2,3 4`.
 * @param {string} text
 */
export function tuples(text) {
  return text ? text.split(",").map((tuple) => tuple.split(" ").map(Number)) : [];
}

/**
 * @param {KeyboardEvent} event
 * @param {string} selector
 */
function isOn({ target }, selector) {
  return target instanceof Element && target.matches(selector);
}

/**
 * Whether a key is meant for a field of text.
 * @param {KeyboardEvent} event
 */
export function isTyping(event) {
  return isOn(event, "input:not([type=range], [type=checkbox]), textarea");
}

/**
 * Whether a key is meant for the control that has the focus, or for the browser.
 * @param {KeyboardEvent} event
 */
export function isTaken(event) {
  const presses = [" ", "Enter"].includes(event.key) && isOn(event, "button, summary, a, [type=checkbox]");
  const isForControl = presses || isTyping(event) || isOn(event, "select, :is(dialog, [popover]) *");
  return isForControl || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey;
}

/** @type {Record<string, [number, number] | undefined>} */
export const ARROWS = {
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
};
