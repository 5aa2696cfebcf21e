// Puts the page together, and follows its address: `#torus`, `#maze`, or a link that carries a level.

import { byId } from "../../crates/report/viewer/dom.js";
import { Editor } from "./maze/editor.ts";
import { isLink, projectOf } from "./maze/link.ts";
import { notify } from "./page.ts";
import { TorusGame } from "./torus.ts";

const editor = new Editor();
const game = new TorusGame();

function showPage(): void {
  const shown = location.hash === "#torus" ? "torus" : "maze";
  for (const name of ["maze", "torus"]) {
    byId(`${name}-page`).hidden = name !== shown;
    byId(`${name}-tab`).ariaCurrent = name === shown ? "page" : null;
  }
  byId("actions").hidden = shown !== "maze";
  if (shown === "torus") game.open();
}

/** Resolves to whether the address held a level. */
async function openLink(): Promise<boolean> {
  const { hash } = location;
  if (!isLink(hash)) return false;
  const project = await projectOf(hash);
  if (project) await editor.library.open(project);
  else notify("This link is cut short or damaged, so its level cannot be opened.");
  // Once it is open, a reload must bring back the edits, and not the link's level.
  if (location.hash === hash) history.replaceState(null, "", "#maze");
  return project !== undefined;
}

addEventListener("hashchange", async () => {
  showPage();
  await editor.library.started;
  await openLink();
});
showPage();
await editor.library.started;
if (!(await openLink())) editor.refresh();
