// Walking the level oneself, with the steps that are left and a warning on the step that loses.

import { ARROWS, button, byId, isTaken } from "../../../crates/report/viewer/dom.js";
import type { Viewer } from "../../../crates/report/viewer/viewer.js";
import { Engine } from "../engine.ts";
import { counted, notify, sentence } from "../page.ts";
import type { Choice, Place, Project, Protocol } from "../protocol.ts";
import { pointOf, present } from "./stage.ts";

const SIGNS = { Left: "←", Up: "↑", Down: "↓", Right: "→" };

export class Walker {
  #engine = new Engine(byId("maze-work"));
  #project: Project | undefined;
  #steps: number[] = [];
  #walker = 0;
  #places: Place[] = [];
  /** Nothing while the engine is asked for them. What the user does meanwhile waits. */
  #choices: Choice[] | undefined;
  #waiting: (() => void)[] = [];

  constructor(readonly viewer: Viewer) {
    byId("step-back").onclick = () => this.#do(() => this.#go(this.#steps.slice(0, -1)));
    byId("restart").onclick = () => this.#go([]);
    byId("next-walker").onclick = () => this.#do(() => this.#nextWalker());
    document.addEventListener("keydown", (event) => this.#press(event), { capture: true });
  }

  /** With no project, it stops. */
  open(project?: Project): void {
    if (project === this.#project) return;
    [this.#project, this.#walker, this.#waiting] = [project, 0, []];
    byId("maze-page").classList.toggle("walking", Boolean(project));
    byId("maze-page").classList.remove("lost");
    this.#engine.cancel();
    this.#go([]);
  }

  #press(event: KeyboardEvent): void {
    if (!this.#project || isTaken(event) || event.shiftKey || byId("maze-page").hidden) return;
    const shortcut = { Backspace: "step-back", Home: "restart", n: "next-walker" }[event.key];
    if (ARROWS[event.key]) this.#do(() => this.#take(this.#towards(event.key)));
    else if (event.key === "r") this.#do(() => this.#take(this.#own().find((choice) => choice.isWarp)));
    else if (shortcut) byId(shortcut).click();
    else if (![" ", "End"].includes(event.key)) return;
    event.preventDefault();
  }

  #do(action: () => void): void {
    if (this.#choices) action();
    else this.#waiting.push(action);
  }

  #own(): Choice[] {
    return (this.#choices ?? []).filter((choice) => choice.walker === this.#walker);
  }

  /** On a graph, the passage that leads most nearly that way on the map. */
  #towards(key: string): Choice | undefined {
    if (this.viewer.data?.grid) return this.#own().find((choice) => `Arrow${choice.direction}` === key);
    const [[x, y], [across, down]] = [pointOf(this.viewer, this.#places[this.#walker]), ARROWS[key] ?? [0, 0]];
    const cosine = ({ to, isWarp }: Choice) => {
      const [toX, toY] = to === null || isWarp ? [x, y] : pointOf(this.viewer, to);
      return ((toX - x) * across + (toY - y) * down) / Math.hypot(toX - x, toY - y);
    };
    return this.#own()
      .filter((choice) => cosine(choice) > 0.2)
      .sort((a, b) => cosine(b) - cosine(a))[0];
  }

  #take(choice?: Choice): void {
    if (choice?.refusal) notify(choice.refusal);
    else if (choice) this.#go([...this.#steps, this.#choices?.indexOf(choice) ?? 0]);
  }

  #nextWalker(): void {
    this.#walker = (this.#walker + 1) % this.#places.length;
    this.#go(this.#steps);
  }

  #go(steps: number[]): void {
    const project = this.#project;
    if (!project) return;
    [this.#steps, this.#choices] = [steps, undefined];
    byId("notice").replaceChildren();
    const say = (...words: (Node | string)[]) => byId("verdict").replaceChildren(...words);
    this.#engine.start({
      doing: "Counting the steps that are left",
      run: async (ask) => {
        const { view, places, choices } = await ask("walk", { project, steps });
        [this.#places, this.#choices] = [places, choices];
        const { drawing, key, flags, conditions } = view.parts;
        present(this.viewer, { ...view, parts: { drawing, key, flags, conditions } });
        this.viewer.player.seek(Infinity);
        this.#showPad([]);
        while (this.#choices && this.#waiting.length > 0) this.#waiting.shift()?.();
        const standing = await ask("judge", { project, steps });
        byId("maze-page").classList.toggle("lost", "lostAt" in standing);
        say(...this.#words(standing));
        if ("loses" in standing) this.#showPad(standing.loses);
      },
      failed: (fault) => say(...sentence("bad", "cannot be walked", `: ${fault.message}`)),
      stopped: () => say(...sentence("doubt", "stopped", ": the steps that are left are unknown")),
    });
  }

  #words(standing: Protocol["judge"][1]): (Node | string)[] {
    const made = this.#steps.length;
    if ("lostAt" in standing) {
      const { lostAt } = standing;
      if (lostAt === 0) return sentence("bad", "unsolvable", ": no walk reaches the goal");
      const lead = lostAt === made ? "that step lost the level" : `lost at step ${lostAt}`;
      return sentence("bad", lead, ": the goal can no longer be reached. Step back to try again.");
    }
    if (standing.left === 0) return sentence("good", "won", ` in ${counted(made, "step")}`);
    const danger = standing.loses.includes(true) ? sentence("doubt", " Careful:", " a step from here loses.") : [];
    return [...sentence("good", `${counted(standing.left, "step")} left`, `, after ${made}.`), ...danger];
  }

  #showPad(loses: boolean[]): void {
    const order = (choice: Choice) => [...Object.keys(SIGNS), null].indexOf(choice.direction);
    const pad = this.#own()
      .sort((a, b) => order(a) - order(b))
      .map((choice) => {
        const { direction, isWarp, to } = choice;
        const press = direction
          ? () => this.#do(() => this.#take(this.#towards(`Arrow${direction}`)))
          : () => this.#choices?.includes(choice) && this.#take(choice);
        const made = button(press, direction ? SIGNS[direction] : isWarp ? "Warp" : `${to}`);
        made.className = loses[this.#choices?.indexOf(choice) ?? -1] ? "loses" : choice.refusal ? "shut" : "";
        return made;
      });
    byId("pad").replaceChildren(...pad);
    byId("next-walker").hidden = this.#places.length < 2;
    byId("next-walker").textContent = `Walker ${this.#walker}`;
  }
}
