// What the reader had to assume, each with a list of the answers that would settle it.

import { byId, element } from "../../../crates/report/viewer/dom.js";
import { prose } from "../page.ts";
import type { Project, Question, Reading, Setting } from "../protocol.ts";
import type { History } from "./history.ts";
import { withEntry, withRule } from "./legend.ts";

export function showAssumptions({ assumptions, fault }: Reading, history: History): void {
  const open = assumptions.filter(({ questions }) => !fault || questions.length > 0);
  const items = open.map(({ text, questions }) =>
    element("li", {}, element("p", {}, ...prose(text)), ...questions.map((question) => field(question, history))),
  );
  byId("assumptions").replaceChildren(...items);
}

function field(question: Question, history: History): HTMLElement {
  const { subject, answers, isRole } = question;
  const settle = (answer: Setting) => history.change(settled(history.project, question, answer));
  const words = ["choose…", ...answers.map((answer) => answer[0]), ...(isRole ? ["another role…"] : [])];
  const list = element("select", {}, ...words.map((text) => element("option", { text })));
  list.onchange = () => {
    const answer = answers[list.selectedIndex - 1];
    if (answer) return settle(answer[1]);
    const role = element("input", { placeholder: "such as: key red", onchange: () => settle(role.value) });
    list.replaceWith(role);
    role.focus();
  };
  return element("label", {}, element("span", {}, ...prose(subject), ":"), list);
}

function settled(project: Project, { entry }: Question, answer: Setting): Project {
  if (!entry) return { ...project, text: `${project.text.trimEnd()}\n${answer}\n` };
  const legend =
    "bind" in entry
      ? withRule(project.legend, { ...entry.bind, role: answer })
      : withEntry(project.legend, entry.table, entry.key, answer);
  return { ...project, legend };
}
