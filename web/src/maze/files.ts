// Opening and saving: examples, files, drops and links.

import { byId, element, inputById } from "../../../crates/report/viewer/dom.js";
import { Engine } from "../engine.ts";
import { notify } from "../page.ts";
import type { History } from "./history.ts";
import { linkTo } from "./link.ts";
import { dropped, EXAMPLES, renamed, texts, withFiles } from "./project.ts";

export function wireFiles(history: History, saveDrawn: (format: "svg" | "html") => void): void {
  const engine = new Engine(byId("maze-work"));
  const open = (files: File[] | Promise<File[]>) =>
    engine.start({
      doing: "Opening",
      async run(ask) {
        const read = await texts(await files, ask);
        if (read.length > 0) history.change(withFiles(history.project, read));
        location.hash = "maze";
      },
      failed: (fault) => notify(`That cannot be opened: ${fault.message}`),
    });
  byId("open").onclick = () => byId("picker").click();
  byId("picker").onchange = () => {
    open([...(inputById("picker").files ?? [])]);
    inputById("picker").value = "";
  };
  for (const type of ["dragover", "dragleave", "drop"] as const) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.toggle("dropping", type === "dragover");
      if (type === "drop") open(dropped(event.dataTransfer));
    });
  }

  byId("examples").append(...Object.keys(EXAMPLES).map((text) => element("option", { text })));
  menu("examples", (name) => history.change(EXAMPLES[name]));
  menu("save", (what) => {
    const { project } = history;
    if (what === "svg" || what === "html") saveDrawn(what);
    else if (what === "legend") download(renamed(project, "toml"), project.legend);
    else download(project.name.replace(/^.*\//, ""), project.text);
  });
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
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** A list whose choices are actions. */
function menu(id: string, act: (choice: string) => void): void {
  const list = inputById(id);
  list.onchange = () => {
    act(list.value);
    list.value = "";
    list.blur();
  };
}
