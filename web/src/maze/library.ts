// The user's levels, one of which is open. Each change is stored as it is made, and no level replaces another.

import { notify, recall, remember } from "../page.ts";
import { FIRST_EXAMPLE } from "./examples.ts";
import { History } from "./history.ts";
import { checked, type Project } from "./project.ts";
import { type KeptLevel, newLevel, Store, type Summary } from "./store.ts";

/** Where the first version of the page kept its one history: for a tab, and for the browser. */
const FIRST_STORE = { key: "moonring-maze", places: ["localStorage", "sessionStorage"] } as const;

export class Library {
  /** The first example is in the list only once it has been changed. */
  readonly history = new History(newLevel(FIRST_EXAMPLE.name, [FIRST_EXAMPLE]), () => this.#keepChange());
  #store: Store | undefined;
  /** Those that the browser would not take. They last as long as the page. */
  #unstored = new Map<string, KeptLevel>();
  /** Settles once `history` has what this tab had open, or else what any tab had open last. */
  readonly started = this.#start();

  constructor(readonly changed: () => void) {
    addEventListener("beforeunload", (event) => this.#unstored.size === 0 || event.preventDefault());
  }

  async #start(): Promise<void> {
    this.#store = await Store.open().catch(() => undefined);
    const level =
      (await this.#takeOverFirstStore().catch(() => undefined)) ??
      (await this.#load(`${recall("level")}`)) ??
      (await this.#loadLatest());
    if (level) this.#turnTo(level);
  }

  /** The latest first. */
  async list(): Promise<Summary[]> {
    const stored = (await this.#store?.list().catch(() => undefined)) ?? [];
    const unstored = [...this.#unstored.values()].map(({ id, title, versions, index }) => {
      return { id, title, name: versions[index].name, time: Date.now() };
    });
    return [...unstored, ...stored.filter(({ id }) => !this.#unstored.has(id))].sort((a, b) => b.time - a.time);
  }

  /** Adds a level to the list, unless it is there already just as it is. */
  async open(project: Project): Promise<void> {
    await this.started;
    const all = await this.list();
    const contents = JSON.stringify(checked(project));
    for (const { id } of all.filter(({ name }) => name === project.name)) {
      const level = await this.#load(id);
      if (level && JSON.stringify(checked(level.versions[level.index])) === contents) return this.#show(level);
    }
    const level = newLevel(freeTitle(project.name.split("/")[0], all), [project]);
    this.#show(level);
    await this.#save(level);
  }

  async choose(id: string): Promise<void> {
    const level = await this.#load(id);
    if (level) this.#show(level);
  }

  async rename(id: string, title: string): Promise<void> {
    const level = id === this.history.level.id ? this.history.level : await this.#load(id);
    if (level) await this.#save(Object.assign(level, { title }));
  }

  async delete(id: string): Promise<void> {
    this.#unstored.delete(id);
    await this.#store?.delete(id);
    if (id === this.history.level.id) {
      this.#show((await this.#loadLatest()) ?? newLevel(FIRST_EXAMPLE.name, [FIRST_EXAMPLE]));
    }
  }

  #turnTo(level: KeptLevel): void {
    this.history.turnTo(level);
    remember("level", level.id);
  }

  #show(level: KeptLevel): void {
    this.#turnTo(level);
    this.changed();
  }

  #keepChange(): void {
    this.changed();
    this.#save(this.history.level);
    remember("level", this.history.level.id);
  }

  async #load(id: string): Promise<KeptLevel | undefined> {
    return this.#unstored.get(id) ?? (await this.#store?.load(id).catch(() => undefined));
  }

  async #loadLatest(): Promise<KeptLevel | undefined> {
    const [latest] = await this.list();
    return latest && this.#load(latest.id);
  }

  /** Resolves to whether the browser took it. */
  async #save(level: KeptLevel): Promise<boolean> {
    try {
      if (!this.#store) throw new Error("there is no storage");
      if (this.#store.isOvertaken(level)) {
        notify(`Another tab has changed \`${level.title}\`, so this one is now kept as a copy. Both are under Levels.`);
        Object.assign(level, newLevel(`${level.title} (copy)`, level.versions, level.index), { stored: undefined });
      }
      await this.#store.save(level);
      this.#unstored.delete(level.id);
      return true;
    } catch {
      if (!this.#unstored.has(level.id)) notify("The browser cannot keep this level. Save it before you leave.");
      this.#unstored.set(level.id, level);
      return false;
    }
  }

  /** Makes a level of each history that the first version left, and returns the tab's own before the browser's. */
  async #takeOverFirstStore(): Promise<KeptLevel | undefined> {
    const { key, places } = FIRST_STORE;
    let level: KeptLevel | undefined;
    for (const json of new Set(places.flatMap((place) => window[place].getItem(key) ?? []))) {
      const { versions, index } = JSON.parse(json) as { versions: unknown[]; index: number };
      const projects = versions.flatMap((version) => checked(version) ?? []);
      if (!projects[index]) continue;
      level = newLevel(freeTitle(projects[index].name, await this.list()), projects, index);
      if (!(await this.#save(level))) continue;
      for (const place of places) if (window[place].getItem(key) === json) window[place].removeItem(key);
    }
    return level;
  }
}

function freeTitle(wanted: string, all: Summary[]): string {
  let title = wanted;
  for (let number = 2; all.some((other) => other.title === title); number++) title = `${wanted} (${number})`;
  return title;
}
