// Walking the level oneself, with the steps that are left and a warning on the step that loses.

import { ARROWS, button, byId, isTaken } from "../../../crates/report/viewer/dom.js";
import { Engine } from "../engine.ts";
import { counted, notify, sentence } from "../page.ts";
import type { Choice, Place, Protocol } from "../protocol.ts";
import type { Project } from "./project.ts";
import { MOMENT, type Screen } from "./screen.ts";

const SIGNS = { Left: "←", Up: "↑", Down: "↓", Right: "→" };

export class Walker {
  #engine = new Engine(byId("maze-work"));
  #project: Project | undefined;
  #isUnconfirmed = false;
  #steps: number[] = [];
  #walker = 0;
  #places: Place[] = [];
  /** Nothing while the engine is asked for them. What the user does meanwhile waits. */
  #choices: Choice[] | undefined;
  #waiting: (() => void)[] = [];

  constructor(readonly screen: Screen) {
    byId("step-back").onclick = () => this.#do(() => this.#go(this.#steps.slice(0, -1)));
    byId("restart").onclick = () => this.#go([]);
    byId("next-walker").onclick = () => this.#do(() => this.#nextWalker());
    document.addEventListener("keydown", (event) => this.#press(event), { capture: true });
  }

  open(project: Project, isUnconfirmed: boolean): void {
    this.#project = project;
    this.#isUnconfirmed = isUnconfirmed;
    this.#walker = 0;
    this.#go([]);
  }

  close(): void {
    this.#project = undefined;
    this.#choices = undefined;
    this.#engine.cancel();
    if (!byId("maze-page").classList.contains("walking")) this.#waiting = [];
    this.#showPad([]);
  }

  #press(event: KeyboardEvent): void {
    if (!byId("maze-page").matches(".walking:not([hidden])") || isTaken(event) || event.shiftKey) return;
    const shortcut = { Backspace: "step-back", Home: "restart", n: "next-walker" }[event.key];
    if (ARROWS[event.key]) this.#do(() => this.#take(this.#towards(event.key)));
    else if (event.key === "r") this.#do(() => this.#take(this.#own().find((choice) => choice.isWarp)));
    else if (shortcut) byId(shortcut).click();
    else if (![" ", "End"].includes(event.key)) return;
    event.preventDefault();
  }

  #do(action: () => void): void {
    if (this.#choices) action();
    else if (this.#project || byId("maze-page").ariaBusy === "true") this.#waiting.push(action);
  }

  #own(): Choice[] {
    return (this.#choices ?? []).filter((choice) => choice.walker === this.#walker);
  }

  /** On a graph, the passage that leads most nearly that way on the map. */
  #towards(key: string): Choice | undefined {
    if (this.screen.viewer.data?.grid) return this.#own().find((choice) => `Arrow${choice.direction}` === key);
    const [x, y] = this.screen.pointOf(this.#places[this.#walker]);
    const [across, down] = ARROWS[key] ?? [0, 0];
    const cosine = ({ to, isWarp }: Choice) => {
      const [toX, toY] = to === null || isWarp ? [x, y] : this.screen.pointOf(to);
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
    this.#steps = steps;
    this.#choices = undefined;
    byId("notice").replaceChildren();
    const { screen } = this;
    const say = (...words: (Node | string)[]) => {
      screen.say(...(this.#isUnconfirmed ? sentence("doubt", "unconfirmed", ": ") : []), ...words);
      screen.rest();
    };
    this.#engine.start({
      doing: "Counting the steps that are left",
      run: async (ask) => {
        const { view, places, choices } = await ask("walk", { project, steps });
        this.#places = places;
        this.#choices = choices;
        const { drawing, key, flags, conditions } = view.parts;
        screen.show({ ...view, parts: { drawing, key, flags, conditions } });
        screen.viewer.player.seek(Infinity);
        screen.viewer.player.follow(this.#walker);
        this.#showPad([]);
        while (this.#choices && this.#waiting.length > 0) this.#waiting.shift()?.();
        const sayNothingYet = () => this.#choices === choices && screen.say(`After ${counted(steps.length, "step")}…`);
        const timer = setTimeout(sayNothingYet, MOMENT);
        const standing = await ask("judge", { project, steps }).finally(() => clearTimeout(timer));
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
    const tone = this.#isUnconfirmed ? "doubt" : "good";
    if (standing.left === 0) return sentence(tone, "won", ` in ${counted(made, "step")}`);
    const danger = standing.loses.includes(true) ? sentence("doubt", " Careful:", " a step from here loses.") : [];
    return [...sentence(tone, `${counted(standing.left, "step")} left`, `, after ${made}.`), ...danger];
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
    const focused = [...byId("pad").children].indexOf(document.activeElement as Element);
    byId("pad").replaceChildren(...pad);
    if (focused >= 0) (pad[focused] ?? pad[0] ?? byId("step-back")).focus({ preventScroll: true });
    byId("next-walker").hidden = this.#places.length < 2;
    byId("next-walker").textContent = `Walker ${this.#walker}`;
  }
}
