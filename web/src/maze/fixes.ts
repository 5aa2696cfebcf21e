// The fixes of a level that can be lost, each applied by one click.

import { button, byId, element } from "../../../crates/report/viewer/dom.js";
import { Engine } from "../engine.ts";
import { notify, prose } from "../page.ts";
import type { Fix } from "../protocol.ts";
import type { Library } from "./library.ts";
import type { Project } from "./project.ts";
import { redraft } from "./redraft.ts";
import type { Screen } from "./screen.ts";

/** While edits follow each other more quickly than this, in milliseconds, no fix is looked for. */
const PAUSE = 250;

export class Fixes {
  #engine = new Engine(byId("maze-work"));
  #timer = 0;

  constructor(
    readonly library: Library,
    readonly screen: Screen,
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
    const { viewer } = this.screen;
    const points = () => fix.flatMap((edit) => edit.places).map((place) => this.screen.pointOf(place));
    const words = button(() => viewer.visit(points()), ...prose(fix.map((edit) => edit.words).join(", and ")));
    words.onpointerenter = () => viewer.ring(points());
    words.onpointerleave = () => viewer.ring([]);
    const apply = Object.assign(
      button(() => this.#apply(project, index), "Apply"),
      { className: "primary" },
    );
    return element("li", {}, words, apply);
  }

  #apply(project: Project, fix: number): void {
    byId("sheet").focus({ preventScroll: true });
    this.#engine.start({
      doing: "Applying the fix",
      run: async (ask) => redraft(this.library, ask, await ask("draft", { project, fix })),
      failed: (fault) => notify(fault.message),
    });
  }
}
