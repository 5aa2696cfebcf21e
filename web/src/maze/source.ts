// The level and its legend as text, and a fault at its place in them.

import { button, byId, element, inputById } from "../../../crates/report/viewer/dom.js";
import { type Action, attachMenu } from "../menu.ts";
import { prose } from "../page.ts";
import type { Fault, Reading } from "../protocol.ts";
import { BUILT_IN_LEGENDS } from "./examples.ts";
import { isToml, mayBeLevel, withLegendFile, withLevel, withOwnLegend, withOwnSetting } from "./folder.ts";
import type { History } from "./history.ts";
import { settingsOf, withEntry } from "./legend.ts";
import { ending, MOST_EDITED, type Project, withoutFolders } from "./project.ts";

/** Typing with no longer pause than this, in milliseconds, is undone at once. */
const PAUSE = 1000;
const ENDS = ["start", "exit"] as const;
/** A walled row with a block in it. */
const SOKOBAN_ROW = /^ *#[ #.@+]*[$*][ #.@+$*]*#\s*$/m;

export class Source {
  constructor(
    readonly history: History,
    makeStarter: () => void,
  ) {
    const change = (fields: Partial<Project>, gesture?: unknown) =>
      history.change({ ...history.project, ...fields }, gesture);
    for (const id of ["text", "legend"]) {
      let burst = { until: 0 };
      byId(id).oninput = ({ timeStamp }) => {
        if (timeStamp > burst.until) burst = { until: 0 };
        burst.until = timeStamp + PAUSE;
        change({ [id]: inputById(id).value }, burst);
      };
      byId(id).onscroll = () => align(id);
    }
    const set = (key: string, value: string | boolean) =>
      change({ legend: withEntry(history.project.legend, "", key, value) });
    byId("goal").onchange = () => set("goal", inputById("goal").value);
    byId("warp").onchange = () => set("warp", inputById("warp").checked);
    byId("level").onchange = () => change({ level: inputById("level").value });
    byId("file").onchange = () => history.change(withLevel(history.project, inputById("file").value));
    byId("world").onchange = () =>
      history.change(withOwnSetting(history.project, "world", inputById("world").checked || undefined));
    byId("as-sokoban").onclick = () => {
      byId("sheet").focus({ preventScroll: true });
      history.change(withOwnLegend(history.project, BUILT_IN_LEGENDS.sokoban));
    };
    for (const id of ENDS) {
      byId(id).onchange = () => {
        const cell = inputById(id).value.match(/\d+/g)?.map(Number);
        history.change(withOwnSetting(history.project, id, cell));
      };
    }
    attachMenu(byId("legends"), () => [
      { words: "a guess at all in this level", act: makeStarter },
      ...this.#legends(),
    ]);
  }

  #legends(): Action[] {
    const { history } = this;
    const files = history.project.others.filter(isToml).map((file) => ({
      words: file.name,
      act: () => history.change(withLegendFile(history.project, file)),
    }));
    const builtIn = Object.entries(BUILT_IN_LEGENDS).map(([name, legend]) => ({
      words: `the legend ${name}`,
      act: () => history.change(withOwnLegend(history.project, legend)),
    }));
    return [...files, ...builtIn];
  }

  /** After an edit, the file's levels stay in their list until it has been read again. */
  show(isEdit: boolean): void {
    const { project } = this.history;
    if (!isEdit) this.showReading({ labels: [], assumptions: [], fault: null });
    for (const id of ["text", "legend"] as const) {
      const isLong = byId(id).toggleAttribute("readonly", project[id].length > MOST_EDITED);
      const text = isLong ? `${project[id].slice(0, 2000)}\n\n… too long to edit here` : project[id];
      if (inputById(id).value !== text) inputById(id).value = text;
    }
    const levels = [project, ...project.others.filter(mayBeLevel)].map((file) => file.name);
    offer("file", levels.sort(), project.name);
    byId("file").toggleAttribute("disabled", levels.length < 2);
    const parts = project.others.filter((file) => !levels.includes(file.name) && !isToml(file));
    byId("others").textContent = parts.length > 0 ? `With ${parts.map((file) => file.name).join(", ")}` : "";
    byId("legend-name").textContent = withoutFolders(project.legendName ?? "");
    const legend = settingsOf(project.legend);
    for (const id of ENDS) {
      if (document.activeElement !== byId(id)) inputById(id).value = [legend[id] ?? []].flat(2).join(", ");
    }
    byId("world-field").hidden = ending(project.name) !== "ldtk";
    inputById("world").checked = legend.world === true;
    inputById("goal").value = `${legend.goal ?? ""}`;
    inputById("warp").checked = legend.warp === true;
  }

  showReading({ labels, fault }: Reading): void {
    const { project } = this.history;
    offer("level", labels, project.level);
    byId("level-field").hidden = labels.length < 2;
    const legend = settingsOf(project.legend);
    byId("ends").hidden = !ENDS.some((id) => id in legend) && !/has no (start|exit|ends)/.test(fault?.message ?? "");
    byId("as-sokoban").hidden = !fault || project.legend !== "" || !SOKOBAN_ROW.test(project.text);
    this.#showFault(fault);
  }

  #showFault(fault: Fault | null): void {
    const { project } = this.history;
    const [faulty, isOwn] = fault?.file === "legend" ? ["legend", true] : ["text", fault?.file === project.name];
    for (const id of ["text", "legend"]) {
      const [area, here] = [inputById(id), id === faulty ? fault : null];
      const [from, to] = (here && isOwn && !area.readOnly && span(area.value, here)) || [];
      const select = () => {
        area.focus();
        if (from !== undefined) area.setSelectionRange(from, to ?? from);
        const mark = byId(`${id}-marks`).querySelector("mark");
        if (mark) area.scrollTo(mark.offsetLeft - area.clientWidth / 2, mark.offsetTop - area.clientHeight / 2);
      };
      // The marks lie behind the text, and are set in its type, unseen but for their background.
      const marks =
        from === undefined
          ? []
          : [area.value.slice(0, from), element("mark", {}, area.value.slice(from, to).trim() || " ")];
      byId(`${id}-marks`).replaceChildren(...marks);
      byId(`${id}-fault`).replaceChildren(...(here ? [button(select, ...prose(here.message))] : []));
      area.ariaInvalid = `${Boolean(here)}`;
      align(id);
    }
  }
}

function align(id: string): void {
  if (byId(`${id}-marks`).hasChildNodes())
    byId(`${id}-marks`).style.translate = `${-byId(id).scrollLeft}px ${-byId(id).scrollTop}px`;
}

/** The options stay if they are the same, so that a list can be gone through with the arrows. */
function offer(id: string, names: string[], chosen = names[0]): void {
  const list = byId(id) as HTMLSelectElement;
  if (list.length !== names.length || names.some((name, index) => list.options[index].value !== name)) {
    list.replaceChildren();
    for (const name of names) list.append(element("option", { value: name, text: name }));
  }
  list.selectedIndex = Math.max(0, names.indexOf(chosen));
}

/** Where the character that a fault names begins and ends. */
function span(text: string, { line, column }: Fault): [number, number] | undefined {
  if (typeof line !== "number") return undefined;
  const lines = text.split("\n", line + 1);
  const characters = [...(lines[line] ?? "")];
  const from = [...lines.slice(0, line), characters.slice(0, column ?? 0).join("")].join("\n").length;
  return [from, from + (characters[column ?? 0]?.length ?? 0)];
}
