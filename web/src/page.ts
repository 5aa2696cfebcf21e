// What both halves of the playground do with the page: words, notices and storage.

import { byId, element } from "../../crates/report/viewer/dom.js";

const NOTICE_MILLISECONDS = 7000;

let noticeTimer = 0;

/** A sentence of the engine's, with what it quotes set as code. */
export function prose(text: string): (Node | string)[] {
  return text.split(/`([^`]*)`/).map((part, index) => (index % 2 ? element("code", {}, part) : part));
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** A few words that stand out, and the rest of the sentence. */
export function sentence(tone: "good" | "bad" | "doubt", lead: string, rest = ""): (Node | string)[] {
  return [element("b", { className: tone }, lead), ...prose(rest)];
}

export function notify(text: string): void {
  byId("notice").replaceChildren(...(text ? prose(text.trim()) : []));
  clearTimeout(noticeTimer);
  noticeTimer = window.setTimeout(() => byId("notice").replaceChildren(), NOTICE_MILLISECONDS);
}

/** A reload finds what its own tab had, and a new tab what was last changed in any. */
const STORES = ["sessionStorage", "localStorage"] as const;

/** False if the browser has no room, or allows no storage. */
export function remember(name: string, value: unknown): boolean {
  try {
    const json = JSON.stringify(value);
    for (const store of STORES) window[store].setItem(`moonring-${name}`, json);
    return true;
  } catch {
    return false;
  }
}

export function recall(name: string): unknown {
  try {
    return JSON.parse(STORES.map((store) => window[store].getItem(`moonring-${name}`)).find(Boolean) ?? "");
  } catch {
    return undefined;
  }
}
