// What the reader had to assume, as questions whose answers go into the legend, and the answers that were given.

import { button, byId, element, shape } from "../../../crates/report/viewer/dom.js";
import { attachMenu } from "../menu.ts";
import { counted, prose } from "../page.ts";
import type { Assumption, Entry, Question, Setting } from "../protocol.ts";
import type { History } from "./history.ts";
import { settingAt, withSetting } from "./legend.ts";
import type { Answered, Project } from "./project.ts";
import type { Screen } from "./screen.ts";
import { outlineOf } from "./sketch.ts";

/** With more answers than this, all but the first are in a menu. */
const MOST_BUTTONS = 2;
/** On a large map, so few cells would be overlooked without rings. */
const MOST_RINGED_CELLS = 30;

export class Questions {
  /** Whether the focus was on something that an answer took away. */
  #wantsFocus = false;

  constructor(
    readonly history: History,
    readonly screen: Screen,
  ) {}

  show(assumptions: Assumption[]): void {
    const item = ({ text, questions }: Assumption) =>
      element("li", {}, element("p", {}, ...prose(text)), ...questions.map((question) => this.#ask(question)));
    const list = byId("assumptions");
    const hadFocus = this.#wantsFocus || list.contains(document.activeElement);
    list.replaceChildren(...assumptions.map(item));
    const first = list.querySelector(".question");
    if (first) this.#mark(assumptions.flatMap(({ questions }) => questions)[0], first);
    if (hadFocus) (list.querySelector<HTMLElement>(".answers button") ?? byId("sheet")).focus({ preventScroll: true });
    this.#wantsFocus = false;
  }

  /** Lists those that the legend still holds. */
  showAnswered(): void {
    const { legend, answered = [] } = this.history.project;
    const lines = answered.flatMap((given) => {
      const answer = settingAt(legend, given.entry);
      if (answer === undefined) return [];
      const words = element("span", {}, ...prose(given.subject), ": ", element("b", {}, inWords(answer)));
      const change = () => this.#change(reopened(this.history.project, given));
      return [element("li", {}, words, button(change, "Change"))];
    });
    byId("answered").replaceChildren(...lines);
  }

  #change(project: Project): void {
    this.#wantsFocus = true;
    this.history.change(project);
  }

  #ask(question: Question): HTMLElement {
    const settle = (answer: Setting) => this.#change(settled(this.history.project, question, answer));
    const actions = question.answers.map(([words, answer]) => ({ words, act: () => settle(answer) }));
    const answers = element("div", { className: "answers" });
    const typeRole = () => {
      const role = element("input", { placeholder: "such as: key red", ariaLabel: "Role", required: true });
      const form = element("form", {}, role, element("button", {}, "Answer"));
      form.onsubmit = (event) => {
        event.preventDefault();
        settle(role.value.trim());
      };
      answers.querySelector("form")?.remove();
      answers.append(form);
      role.focus();
    };
    if (question.isRole) actions.push({ words: "another role…", act: typeRole });
    const rest = actions.length > MOST_BUTTONS ? actions.splice(1) : [];
    answers.append(...actions.map(({ words, act }) => button(act, words)));
    if (rest.length > 0) attachMenu(answers.appendChild(element("button", { type: "button" }, "Other")), () => rest);
    const subject = element("div", {}, ...prose(question.subject), ...this.#whereabouts(question));
    const field = element("div", { className: "question" }, subject, answers);
    for (const type of ["pointerenter", "focusin"]) field.addEventListener(type, () => this.#mark(question, field));
    return field;
  }

  #whereabouts(question: Question): (Node | string)[] {
    const places = [...question.cells, ...question.rooms];
    if (places.length === 0) return [];
    const visit = () => {
      this.screen.viewer.camera.visit(places.map((place) => this.screen.pointOf(place)));
      byId("sheet").scrollIntoView({ block: "nearest" });
    };
    const words = `show ${counted(question.count, question.rooms.length > 0 ? "place" : "cell")}`;
    return [" ", Object.assign(button(visit, words), { className: "link" })];
  }

  /** The marks stay until another question is pointed at, so that the map can be moved to look at them. */
  #mark({ cells, rooms }: Question, field: Element): void {
    for (const other of byId("assumptions").querySelectorAll(".question"))
      other.classList.toggle("marked", other === field);
    byId("asked").replaceChildren(shape("path", { d: outlineOf(cells) }));
    const ringed = cells.length <= MOST_RINGED_CELLS ? [...cells, ...rooms] : rooms;
    this.screen.viewer.ring(ringed.map((place) => this.screen.pointOf(place)));
  }
}

function inWords(answer: Setting): string {
  if (typeof answer !== "object") return `${answer}`;
  if (Array.isArray(answer)) return answer.map(inWords).join(" and ");
  return Object.entries(answer)
    .map(([name, value]) =>
      typeof value === "boolean" ? `${value ? "" : "not "}${name}` : `${name} ${inWords(value)}`,
    )
    .join(", ");
}

function isSame(one: Entry, other: Entry): boolean {
  return JSON.stringify(one) === JSON.stringify(other);
}

function settled(project: Project, { subject, entry }: Question, answer: Setting): Project {
  if (!entry) return { ...project, text: `${project.text.trimEnd()}\n${answer}\n` };
  const others = (project.answered ?? []).filter((other) => !isSame(other.entry, entry));
  const answered = [...others, { subject, entry, before: settingAt(project.legend, entry) }];
  return { ...project, legend: withSetting(project.legend, entry, answer), answered };
}

/** With the legend as it was there, the reader asks again. */
function reopened(project: Project, { entry, before }: Answered): Project {
  const answered = (project.answered ?? []).filter((other) => !isSame(other.entry, entry));
  return { ...project, legend: withSetting(project.legend, entry, before), answered };
}
