// Puts the page together, and follows its address: `#torus`, `#maze`, or a link that carries a level.

import { byId } from "../../crates/report/viewer/dom.js";
import { Editor } from "./maze/editor.ts";
import { isLink, projectOf } from "./maze/link.ts";
import { notify } from "./page.ts";
import { TorusGame } from "./torus.ts";

const editor = new Editor();
const game = new TorusGame();

async function follow(): Promise<void> {
  const { hash } = location;
  const shown = hash === "#torus" ? "torus" : "maze";
  for (const name of ["maze", "torus"]) {
    byId(`${name}-page`).hidden = name !== shown;
    byId(`${name}-tab`).ariaCurrent = name === shown ? "page" : null;
  }
  byId("actions").hidden = shown !== "maze";
  if (shown === "torus") game.open();
  if (!isLink(hash)) return;
  // Once it is open, a reload must bring back the edits, and not the link's level.
  history.replaceState(null, "", "#maze");
  const project = await projectOf(hash);
  if (project) editor.history.change(project);
  else notify("This link is cut short or damaged, so its level cannot be opened.");
}

addEventListener("hashchange", follow);
await follow();
