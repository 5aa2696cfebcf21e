// The list of the user's levels, in which each can be opened, renamed or deleted.

import { button, byId, element } from "../../../crates/report/viewer/dom.js";
import type { Library } from "./library.ts";
import type { Summary } from "./store.ts";

const TIME = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export class LevelList {
  #dialog = byId("kept") as HTMLDialogElement;

  constructor(readonly library: Library) {
    byId("levels").onclick = async () => {
      await this.#fill();
      this.#dialog.showModal();
    };
    byId("kept-close").onclick = () => this.#dialog.close();
  }

  async #fill(): Promise<void> {
    byId("kept-levels").replaceChildren(...(await this.library.list()).map((level) => this.#row(level)));
    if (this.#dialog.open) this.#dialog.querySelector("button")?.focus();
  }

  #row({ id, title, name, time }: Summary): HTMLElement {
    const choose = async () => {
      await this.library.choose(id);
      this.#dialog.close();
    };
    const details = [name === title ? "" : name, TIME.format(time)].filter(Boolean).join(" · ");
    const opener = button(choose, element("b", {}, title), element("small", {}, details));
    opener.ariaCurrent = id === this.library.history.level.id ? "true" : null;
    const row = element("li", {}, opener);
    /** Turns the row into a form, which does something or is given up. */
    const confirm = (subject: HTMLElement, words: string, act: () => Promise<void>) => {
      const cancel = button(() => this.#fill(), "Cancel");
      const form = element("form", {}, subject, element("button", { className: "primary" }, words), cancel);
      form.onsubmit = (event) => {
        event.preventDefault();
        act().then(() => this.#fill());
      };
      row.replaceChildren(form);
      cancel.focus();
    };
    const rename = () => {
      const field = element("input", { value: title, required: true, ariaLabel: "Name" });
      confirm(field, "Rename", () => this.library.rename(id, field.value.trim() || title));
      field.focus();
      field.select();
    };
    const remove = () =>
      confirm(element("span", {}, `Delete ${title} and its history?`), "Delete", () => this.library.delete(id));
    row.append(button(rename, "Rename"), button(remove, "Delete"));
    return row;
  }
}
