// Saving files, and copying a link.

import { byId, element } from "../../../crates/report/viewer/dom.js";
import { attachMenu } from "../menu.ts";
import { notify } from "../page.ts";
import { legendNameOf } from "./folder.ts";
import type { History } from "./history.ts";
import { linkTo } from "./link.ts";
import { withoutFolders } from "./project.ts";

export function wireSaving(history: History, saveDrawn: (format: "svg" | "html") => void): void {
  attachMenu(byId("save"), () => [
    { words: "The level", act: () => download(history.project.name, history.project.text) },
    { words: "The legend", act: () => download(legendNameOf(history.project), history.project.legend) },
    { words: "The picture (SVG)", act: () => saveDrawn("svg") },
    { words: "The report (HTML)", act: () => saveDrawn("html") },
  ]);
  byId("link").onclick = async () => {
    const link = await linkTo(history.project);
    try {
      await navigator.clipboard.writeText(link);
      notify("The link is copied. It carries the level and its legend.");
    } catch {
      prompt("This link carries the level and its legend:", link);
    }
  };
}

export function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  element("a", { href, download: withoutFolders(name) }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
