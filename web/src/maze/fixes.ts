// The fixes of a level that can be lost, each applied by one click.

import { button, byId, element } from "../../../crates/report/viewer/dom.js";
import type { Viewer } from "../../../crates/report/viewer/viewer.js";
import { Engine } from "../engine.ts";
import { notify } from "../page.ts";
import type { Fix, Project } from "../protocol.ts";
import type { History } from "./history.ts";
import { Sheet } from "./sheet.ts";
import { pointOf } from "./stage.ts";

/** While edits follow each other more quickly than this, in milliseconds, no fix is looked for. */
const PAUSE = 250;

export class Fixes {
  #engine = new Engine(byId("maze-work"));
  #timer = 0;

  constructor(
    readonly history: History,
    readonly viewer: Viewer,
  ) {}

  clear(): void {
    clearTimeout(this.#timer);
    this.#engine.cancel();
    byId("fixes").replaceChildren();
  }

  seek(project: Project): void {
    const say = (...words: (Node | string)[]) =>
      byId("fixes").replaceChildren(element("li", { className: "meaning" }, ...words));
    say("Looking for the fewest edits that mend it…");
    this.#timer = window.setTimeout(() => {
      this.#engine.start({
        doing: "Looking for a fix",
        run: async (ask) => {
          const { fixes, mostEdits } = await ask("fix", { project });
          byId("fixes").replaceChildren(...fixes.map((fix, index) => this.#line(project, fix, index)));
          if (fixes.length === 0) say(`It takes more than ${mostEdits} edits to mend it, if any will do.`);
        },
        failed: (fault) => say(`No fix is known: ${fault.message}.`),
        stopped: () =>
          say(
            "Stopped. ",
            button(() => this.seek(project), "Look again"),
          ),
      });
    }, PAUSE);
  }

  #line(project: Project, fix: Fix, index: number): HTMLElement {
    const points = () => fix.flatMap((edit) => edit.places).map((place) => pointOf(this.viewer, place));
    const words = button(() => this.viewer.visit(points()), fix.map((edit) => edit.words).join(", and "));
    const [onpointerenter, onpointerleave] = [() => this.viewer.ring(points()), () => this.viewer.ring([])];
    const apply = Object.assign(
      button(() => this.#apply(project, index), "Apply"),
      { className: "primary" },
    );
    return element("li", {}, Object.assign(words, { onpointerenter, onpointerleave }), apply);
  }

  /** A text level changes only in the cells that the fix changes. Any other is copied. */
  #apply(project: Project, fix: number): void {
    this.#engine.start({
      doing: "Applying the fix",
      run: async (ask) => {
        const [sheet, after] = [Sheet.of(project), await ask("draft", { project, fix })];
        const before = sheet && (await ask("draft", { project }));
        if (sheet && before && "cells" in before && "cells" in after) {
          for (const [row, cells] of after.cells.entries()) {
            for (const [column, roles] of cells.entries()) {
              if (`${roles}` !== `${before.cells[row][column]}`) sheet.paint([[row, column]], roles);
            }
          }
          return this.history.change(sheet.finish());
        }
        const copy = Sheet.copy(after, project);
        this.history.change(copy);
        notify(`The fix is in a copy, \`${copy.name}\`. Undo brings back \`${project.name}\`.`);
      },
      failed: (fault) => notify(fault.message),
    });
  }
}
