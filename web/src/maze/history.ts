// The versions of the open level, with undo and redo.

import { type Project, sizeOf } from "./project.ts";
import type { KeptLevel } from "./store.ts";

const MOST_VERSIONS = 500;
/** About how many characters the versions of one level may have. The last two stay, whatever their size. */
const MOST_CHARACTERS = 30_000_000;

export class History {
  /** What made the last change. */
  #gesture: unknown;

  constructor(
    public level: KeptLevel,
    readonly changed: () => void,
  ) {}

  get project(): Project {
    return this.level.versions[this.level.index];
  }

  turnTo(level: KeptLevel): void {
    this.level = level;
    this.#gesture = undefined;
  }

  can(steps: 1 | -1): boolean {
    return this.level.index + steps in this.level.versions;
  }

  /** Changes that one gesture makes, such as a stroke, are undone together. */
  change(project: Project, gesture?: unknown): void {
    const { level } = this;
    const isContinued = gesture !== undefined && gesture === this.#gesture;
    const versions = [...level.versions.slice(0, level.index + Number(!isContinued)), project];
    let size = versions.reduce((sum, version) => sum + sizeOf(version), 0);
    while (versions.length > MOST_VERSIONS || (versions.length > 2 && size > MOST_CHARACTERS)) {
      size -= sizeOf(versions[0]);
      versions.shift();
      level.forgotten++;
    }
    level.versions = versions;
    this.#settle(versions.length - 1, gesture);
  }

  /** Takes back what a gesture has just done, for good. */
  retract(gesture: unknown): void {
    if (gesture !== this.#gesture) return;
    this.level.versions.pop();
    this.#settle(this.level.index - 1);
  }

  go(steps: 1 | -1): void {
    if (this.can(steps)) this.#settle(this.level.index + steps);
  }

  #settle(index: number, gesture?: unknown): void {
    this.level.index = index;
    this.#gesture = gesture;
    this.changed();
  }
}
