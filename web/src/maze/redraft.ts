// Taking over a level that the engine has changed.

import type { Ask } from "../engine.ts";
import { notify } from "../page.ts";
import type { Draft } from "../protocol.ts";
import type { Library } from "./library.ts";
import { Sheet } from "./sheet.ts";

/** A seed is short enough to be typed again. */
const MOST_SEEDS = 1_000_000;
/** How many seeds are tried for one that moves a key. */
const TRIES = 8;

export async function shuffle(library: Library, ask: Ask): Promise<void> {
  const { project } = library.history;
  const before = JSON.stringify(await ask("draft", { project }));
  for (let tried = 0; tried < TRIES; tried++) {
    const seed = Math.floor(Math.random() * MOST_SEEDS);
    const { draft, words } = await ask("shuffle", { project, seed });
    if (!draft) return notify(words);
    if (JSON.stringify(draft) === before) continue;
    return redraft(library, ask, draft, `The keys are shuffled, as by \`maze fill --seed ${seed}\`.`);
  }
  notify(`Each of ${TRIES} seeds left the keys where they are.`);
}

/** A text level changes only in the cells that differ. Any other file of the user's stays, and a copy is opened. */
export async function redraft(library: Library, ask: Ask, after: Draft, news = ""): Promise<void> {
  const { project } = library.history;
  const sheet = Sheet.of(project);
  const before = sheet && (await ask("draft", { project }));
  if (sheet && before && "cells" in before && "cells" in after && before.cells.length === sheet.rows) {
    for (const [row, cells] of after.cells.entries()) {
      for (const [column, roles] of cells.entries()) {
        if (`${roles}` !== `${before.cells[row][column]}`) sheet.paint([row, column], roles);
      }
    }
    library.history.change(sheet.finish());
  } else if (project.isCopy) {
    library.history.change(Sheet.copy(after, project));
  } else {
    const copy = Sheet.copy(after, project);
    await library.open(copy);
    return notify(`${news} The change is in a copy, \`${copy.name}\`. \`${project.name}\` is still under Levels.`);
  }
  notify(news);
}
