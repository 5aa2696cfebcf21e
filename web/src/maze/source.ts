// The level and its legend as text, and a fault at its place in them.

import generated from "../../../examples/legends/generated.toml";
import vglc from "../../../examples/legends/vglc.toml";
import { button, byId, element, inputById } from "../../../crates/report/viewer/dom.js";
import { prose } from "../page.ts";
import type { Fault, Project } from "../protocol.ts";
import type { History } from "./history.ts";
import { parsed, withEntry } from "./legend.ts";
import { checkedCell, MOST_EDITED, mayBeLevel } from "./project.ts";

/** Typing with no longer pause than this, in milliseconds, is undone at once. */
const PAUSE = 1000;
const ENDS = ["start", "exit"] as const;
const BUILT_IN: Record<string, string> = { vglc, generated };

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
    byId("world").onchange = () => change({ world: inputById("world").checked });
    for (const id of ENDS) {
      byId(id).onchange = () =>
        change({
          [id]: checkedCell(
            inputById(id)
              .value.match(/\d+/g)
              ?.map((it) => Number(it) - 1),
          ),
        });
    }
    byId("file").onchange = () => {
      const { name, text, others } = history.project;
      const file = others.find((other) => other.name === inputById("file").value);
      change({ ...file, others: [{ name, text }, ...others.filter((other) => other !== file)] });
    };
    byId("legends").onchange = () => {
      const legend = BUILT_IN[inputById("legends").value];
      inputById("legends").value = "";
      if (legend) change({ legend });
      else makeStarter();
    };
  }

  show(): void {
    const { project } = this.history;
    for (const id of ["text", "legend"] as const) {
      const isLong = byId(id).toggleAttribute("readonly", project[id].length > MOST_EDITED);
      const text = isLong ? `${project[id].slice(0, 2000)}\n\n… too long to edit here` : project[id];
      if (inputById(id).value !== text) inputById(id).value = text;
    }
    const levels = [project, ...project.others.filter(mayBeLevel)].map((file) => file.name);
    offer("file", levels.sort(), project.name);
    byId("file").toggleAttribute("disabled", levels.length < 2);
    byId("others").textContent = project.others.length
      ? `With ${project.others.map((file) => file.name).join(", ")}`
      : "";
    for (const id of ENDS) inputById(id).value = project[id]?.map((index) => index + 1).join(", ") ?? "";
    byId("world-field").hidden = !project.name.toLowerCase().endsWith(".ldtk");
    inputById("world").checked = project.world === true;
    const legend = parsed(project.legend);
    [inputById("goal").value, inputById("warp").checked] = [`${legend?.goal ?? ""}`, legend?.warp === true];
  }

  showLevels(labels: string[]): void {
    offer("level", labels, this.history.project.level);
    byId("level-field").hidden = labels.length < 2;
  }

  showFault(fault: Fault | null): void {
    const { project } = this.history;
    byId("ends").hidden = !project.start && !project.exit && !/has no (start|exit|ends)/.test(fault?.message ?? "");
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

function offer(id: string, names: string[], chosen?: string): void {
  byId(id).replaceChildren(
    ...names.map((name) => element("option", { value: name, text: name, selected: name === chosen })),
  );
}

/** Where the character that a fault names begins and ends. */
function span(text: string, { line, column }: Fault): [number, number] | undefined {
  if (typeof line !== "number") return undefined;
  const lines = text.split("\n", line + 1);
  const characters = [...(lines[line] ?? "")];
  const from = [...lines.slice(0, line), characters.slice(0, column ?? 0).join("")].join("\n").length;
  return [from, from + (characters[column ?? 0]?.length ?? 0)];
}
