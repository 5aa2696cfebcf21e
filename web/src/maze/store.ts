// The levels that the browser keeps, in IndexedDB: a record for each level, and one for each of its versions.
//
// A write must be sent off whole before the tab can close, so it cannot wait to read what is there. Whether another
// tab has written is told by a stamp in localStorage instead, which is read at once.

import type { Project } from "./project.ts";

/** What the list shows of a level. */
export interface Summary {
  id: string;
  title: string;
  /** The name of its open file. */
  name: string;
  /** When it was last changed, in milliseconds since 1970. */
  time: number;
}

interface LevelRecord extends Summary {
  index: number;
  forgotten: number;
  stamp: string;
}

export interface KeptLevel {
  id: string;
  title: string;
  versions: Project[];
  index: number;
  /** How many versions there were before these. A version is stored under its number among them all. */
  forgotten: number;
  /** What this tab knows the store to hold. */
  stored?: { stamp: string; versions: Map<number, Project> } | undefined;
}

const TABLES = ["levels", "versions"];

export function newLevel(title: string, versions: Project[], index = 0): KeptLevel {
  return { id: randomWord(), title, versions, index, forgotten: 0 };
}

export class Store {
  private constructor(readonly database: IDBDatabase) {}

  /** Fails if the browser allows no storage. */
  static async open(): Promise<Store> {
    const request = indexedDB.open("moonring", 1);
    request.onupgradeneeded = () => {
      request.result.createObjectStore("levels", { keyPath: "id" });
      request.result.createObjectStore("versions");
    };
    return new Store(await result(request));
  }

  list(): Promise<Summary[]> {
    return result(this.database.transaction("levels").objectStore("levels").getAll());
  }

  async load(id: string): Promise<KeptLevel | undefined> {
    const reading = this.database.transaction(TABLES);
    const [record, versions] = await Promise.all([
      result<LevelRecord | undefined>(reading.objectStore("levels").get(id)),
      result<Project[]>(reading.objectStore("versions").getAll(versionsOf(id))),
    ]);
    if (!record || versions.length === 0) return undefined;
    const { title, forgotten, stamp } = record;
    const index = Math.min(record.index, versions.length - 1);
    return { id, title, versions, index, forgotten, stored: { stamp, versions: numbered(versions, forgotten) } };
  }

  /** Whether another tab has changed a level since this one last read or wrote it. */
  isOvertaken({ id, stored }: KeptLevel): boolean {
    const stamp = localStorage.getItem(stampName(id));
    return stored !== undefined && stamp !== null && stamp !== stored.stamp;
  }

  /** Writes the versions that are new. All is sent off before the first `await`. */
  async save(level: KeptLevel): Promise<void> {
    const { id, title, index, forgotten } = level;
    const wasDeleted = localStorage.getItem(stampName(id)) === null;
    const before = wasDeleted ? undefined : level.stored?.versions;
    const stored = { stamp: randomWord(), versions: numbered(level.versions, forgotten) };
    const writing = this.database.transaction(TABLES, "readwrite");
    const versions = writing.objectStore("versions");
    if (forgotten > 0) versions.delete(versionsOf(id, 0, forgotten - 1));
    versions.delete(versionsOf(id, forgotten + level.versions.length));
    for (const [number, version] of stored.versions) {
      if (before?.get(number) !== version) versions.put(version, [id, number]);
    }
    const { name } = level.versions[index];
    const record: LevelRecord = { id, title, name, time: Date.now(), index, forgotten, stamp: stored.stamp };
    writing.objectStore("levels").put(record);
    writing.commit();
    try {
      level.stored = undefined;
      localStorage.setItem(stampName(id), stored.stamp);
      level.stored = stored;
      await finished(writing);
    } catch (error) {
      level.stored?.versions.clear();
      throw error;
    }
  }

  async delete(id: string): Promise<void> {
    const writing = this.database.transaction(TABLES, "readwrite");
    writing.objectStore("levels").delete(id);
    writing.objectStore("versions").delete(versionsOf(id));
    localStorage.removeItem(stampName(id));
    await finished(writing);
  }
}

function numbered(versions: Project[], first: number): Map<number, Project> {
  return new Map(versions.map((version, index) => [first + index, version]));
}

function versionsOf(id: string, first = 0, last = Infinity): IDBKeyRange {
  return IDBKeyRange.bound([id, first], [id, last]);
}

function stampName(id: string): string {
  return `moonring-stamp-${id}`;
}

function randomWord(): string {
  return crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
}

function result<Value>(request: IDBRequest<Value>): Promise<Value> {
  return new Promise((done, fail) => {
    request.onsuccess = () => done(request.result);
    request.onerror = () => fail(request.error);
  });
}

function finished(transaction: IDBTransaction): Promise<void> {
  return new Promise((done, fail) => {
    transaction.oncomplete = () => done();
    transaction.onabort = () => fail(transaction.error);
  });
}
