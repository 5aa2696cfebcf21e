// The open project, with undo and redo. It is stored at every change, so a reload loses nothing.

import { notify, recall, remember } from "../page.ts";
import type { Project } from "../protocol.ts";
import { checked, FIRST_EXAMPLE } from "./project.ts";

const MOST_VERSIONS = 500;
/** About how many characters of other versions are stored beside the open one. */
const MOST_STORED = 200_000;

export class History {
  #versions: Project[];
  #index: number;
  /** What made the last change. */
  #gesture: unknown;
  #isStored = true;

  constructor(readonly changed: () => void) {
    const stored = (recall("maze") ?? {}) as { versions?: unknown[]; index?: number };
    this.#versions = [stored.versions].flat().flatMap((version) => checked(version) ?? []);
    this.#index = stored.index ?? 0;
    if (!this.#versions[this.#index]) [this.#versions, this.#index] = [[FIRST_EXAMPLE], 0];
    addEventListener("beforeunload", (event) => this.#isStored || event.preventDefault());
  }

  get project(): Project {
    return this.#versions[this.#index];
  }

  can(steps: 1 | -1): boolean {
    return this.#index + steps in this.#versions;
  }

  /** Changes that one gesture makes, such as a stroke, are undone together. */
  change(project: Project, gesture?: unknown): void {
    const kept = this.#index + Number(gesture === undefined || gesture !== this.#gesture);
    this.#versions = [...this.#versions.slice(0, kept), project].slice(-MOST_VERSIONS);
    this.#settle(this.#versions.length - 1, gesture);
  }

  /** Takes back what a gesture has just done, for good. */
  retract(gesture: unknown): void {
    if (gesture !== this.#gesture) return;
    this.#versions.pop();
    this.#settle(this.#index - 1);
  }

  go(steps: 1 | -1): void {
    if (this.can(steps)) this.#settle(this.#index + steps);
  }

  #settle(index: number, gesture?: unknown): void {
    [this.#index, this.#gesture] = [index, gesture];
    this.changed();
    const size = ({ text, legend, others }: Project) =>
      others.reduce((sum, other) => sum + other.text.length, text.length + legend.length);
    const reach = (versions: Project[]) => {
      let total = 0;
      return versions.filter((version) => {
        total += size(version);
        return total < MOST_STORED / 2;
      }).length;
    };
    const [before, after] = [this.#versions.slice(0, index).reverse(), this.#versions.slice(index + 1)].map(reach);
    const isStored = remember("maze", {
      versions: this.#versions.slice(index - before, index + 1 + after),
      index: before,
    });
    if (this.#isStored && !isStored) notify("The browser has no room to keep this level. Save it before you leave.");
    this.#isStored = isStored;
  }
}
