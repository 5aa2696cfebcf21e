// Opening the files that are picked or dropped.

import { byId, inputById } from "../../../crates/report/viewer/dom.js";
import { notify } from "../page.ts";
import type { TextFile } from "../protocol.ts";
import { dropped, texts } from "./dropped.ts";
import { areNamesakes, belongTo, gathered, isToml, joined, mayBeLevel, strangersTo, usable } from "./folder.ts";
import type { Library } from "./library.ts";
import type { Project } from "./project.ts";

/** Legends and tilesets that came with no level. They may be for the next, unless the open one is edited first. */
interface Early {
  files: TextFile[];
  /** What they made of the open level. */
  project?: Project;
}

export class Opener {
  #early: Early = { files: [] };
  /** Drops are opened in their order, however long each takes to read. */
  #queue: Promise<void>;

  constructor(readonly library: Library) {
    this.#queue = library.started;
    byId("open").onclick = () => byId("picker").click();
    byId("picker").onchange = () => {
      this.#enqueue([...(inputById("picker").files ?? [])]);
      inputById("picker").value = "";
    };
    for (const type of ["dragover", "dragleave", "drop"] as const) {
      addEventListener(type, (event) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        document.body.classList.toggle("dropping", type === "dragover");
        if (type === "drop") this.#enqueue(dropped(event.dataTransfer));
      });
    }
  }

  #enqueue(files: File[] | Promise<File[]>): void {
    this.#queue = this.#queue
      .then(async () => this.#open(await files))
      .catch((error) => notify(`That cannot be opened: ${error}`));
  }

  async #open(all: File[]): Promise<void> {
    const read = await texts(all);
    const open = this.library.history.project;
    const files = usable(read.files, open);
    const remarks = read.complaints.slice(0, 3);
    if (files.length > 0) {
      if (this.#early.project !== open) this.#early = { files: [] };
      if (belongTo(open, files)) this.#join(files);
      else remarks.push(...(await this.#begin(files)));
      location.hash = "maze";
    } else if (remarks.length === 0 && all.length > 0) {
      remarks.push(`\`${all[0].name}\` is neither a level nor a legend.`);
    }
    if (remarks.length > 0) notify(remarks.join(" "));
  }

  #join(files: TextFile[]): void {
    const { history } = this.library;
    if (files.some(mayBeLevel)) this.#early = { files: [] };
    else {
      const kept = this.#early.files.map((old) => files.find(({ name }) => name === old.name) ?? old);
      this.#early.files = [...kept, ...strangersTo(history.project, files)];
    }
    history.change(joined(history.project, files), this.#early.files.length > 0 ? this.#early : undefined);
    this.#early.project = history.project;
  }

  /** Returns what the user should know about the legend. */
  async #begin(files: TextFile[]): Promise<string[]> {
    const early = this.#early;
    const project = gathered(files, early.files);
    const legend = early.files.find(({ name }) => name === project.legendName);
    // It was never meant for the level that it was dropped on.
    if (legend && areNamesakes(legend, project)) this.library.history.retract(early);
    await this.library.open(project);
    if (legend) return [`Its legend is \`${legend.name}\`, which you dropped before it.`];
    const isUndecided = !project.legendName && project.others.some(isToml);
    return isUndecided
      ? ["No legend among these files is plainly its own. Choose one under Legend, with Replace."]
      : [];
  }
}
