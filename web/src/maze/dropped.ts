// The files that are dropped or picked, as texts.

import type { TextFile } from "../protocol.ts";
import { hasKnownEnding, isToml } from "./folder.ts";
import { MOST_BYTES } from "./project.ts";

/** Folders that tools fill, and that hold no level. */
const UNSEEN = /^(\.|node_modules$)/;

/** The files of a drop, with those in its folders. */
export async function dropped(transfer: DataTransfer): Promise<File[]> {
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some((entry) => entry.isDirectory)) return [...transfer.files];
  return (await Promise.all(entries.map(filesWithin))).flat();
}

async function filesWithin(entry: FileSystemEntry): Promise<File[]> {
  if (UNSEEN.test(entry.name)) return [];
  if (entry.isFile) {
    const file = await new Promise<File>((done, fail) => (entry as FileSystemFileEntry).file(done, fail));
    return [new File([file], entry.fullPath.slice(1))];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: File[] = [];
  for (;;) {
    const some = await new Promise<FileSystemEntry[]>((done, fail) => reader.readEntries(done, fail));
    if (some.length === 0) return files;
    for (const inner of some) files.push(...(await filesWithin(inner)));
  }
}

export interface Texts {
  files: TextFile[];
  /** Why each of the others was not read. */
  complaints: string[];
}

/** Of several files, those that no level can need are passed over: images, for one. */
export async function texts(all: File[]): Promise<Texts> {
  const known = all.filter(({ name }) => hasKnownEnding(name));
  const wanted = known.length > 0 ? known : all;
  if (wanted.reduce((sum, file) => sum + file.size, 0) > MOST_BYTES) {
    return { files: [], complaints: [`The playground takes at most ${MOST_BYTES >> 20} MB; the command takes more.`] };
  }
  const read: Texts = { files: [], complaints: [] };
  for (const file of wanted) {
    const { name } = file;
    const bytes = new Uint8Array(await file.arrayBuffer());
    const text = decoded(bytes);
    if (text !== undefined && !text.includes("\0")) {
      read.files.push({ name, text });
      continue;
    }
    const isText = hasKnownEnding(name) || !bytes.includes(0);
    const complaint = `\`${name}\` ${isText ? "is not Unicode text: save it as UTF-8" : "is no level: it is not text"}.`;
    // A level without its legend would get another answer.
    if (isToml({ name, text: "" })) return { files: [], complaints: [complaint] };
    read.complaints.push(complaint);
  }
  return read;
}

function decoded(bytes: Uint8Array): string | undefined {
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[`${bytes.subarray(0, 2)}`] ?? "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}
