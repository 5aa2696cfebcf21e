// The maze editor: each version of the open level is read, audited and shown.

import { byId, isTyping } from "../../../crates/report/viewer/dom.js";
import template from "../../../crates/report/viewer/viewer.html";
import { type Ask, Engine } from "../engine.ts";
import { attachMenu } from "../menu.ts";
import { notify, sentence } from "../page.ts";
import type { Assumption, Audited, Fault, Reading, Stage, View } from "../protocol.ts";
import { EXAMPLES } from "./examples.ts";
import { Fixes } from "./fixes.ts";
import { withOwnLegend } from "./folder.ts";
import { LevelList } from "./levels.ts";
import { Library } from "./library.ts";
import { Opener } from "./opener.ts";
import { Painter } from "./painter.ts";
import { type Project, renamed } from "./project.ts";
import { Questions } from "./questions.ts";
import { shuffle } from "./redraft.ts";
import { download, wireSaving } from "./saving.ts";
import { Screen } from "./screen.ts";
import { Sheet } from "./sheet.ts";
import { wallsOnly } from "./sketch.ts";
import { Source } from "./source.ts";
import type { KeptLevel } from "./store.ts";
import { Tools } from "./tools.ts";
import { Walker } from "./walker.ts";

/** An audit that takes more milliseconds than this is done in stages, each shown as it ends. */
const AT_ONCE = 100;

/** One version of a level, and what the engine has said about it so far. */
interface Examined {
  level: KeptLevel;
  project: Project;
  stage?: Stage;
  /** Those that the audit has left open. */
  assumptions?: Assumption[];
}

byId("source").insertAdjacentHTML("beforebegin", template.replace("{{size}}", "1 1").replace(/\{\{\w+\}\}/g, ""));
byId("stage").prepend(byId("toolbar"));
byId("board").append(...byId("marks").children);
byId("panels").prepend(byId("assumed"));
byId("telling").before(byId("mending"), byId("settled"));
new ResizeObserver(([{ contentRect }]) => {
  byId("stage").style.setProperty("--outcome-height", `${contentRect.height}px`);
}).observe(byId("outcome"));

export class Editor {
  readonly library = new Library(() => this.refresh());
  #history = this.library.history;
  #auditor = new Engine(byId("maze-work"));
  /** For all that the user asks for now and then. */
  #clerk = new Engine(byId("maze-work"));
  #screen = new Screen();
  #source = new Source(this.#history, () => this.#makeStarter());
  #questions = new Questions(this.#history, this.#screen);
  #tools = new Tools(this.#history, this.#screen.viewer, () => this.#takeTool());
  #walker = new Walker(this.#screen);
  #fixes = new Fixes(this.library, this.#screen);
  #examined: Examined | undefined;
  #isWalking = false;

  constructor() {
    new Opener(this.library);
    new LevelList(this.library);
    new Painter(this.#history, this.#screen.viewer, this.#tools);
    wireSaving(this.#history, (format) => this.#save(format));
    attachMenu(byId("examples"), () =>
      Object.entries(EXAMPLES).map(([words, example]) => ({ words, act: () => this.library.open(example) })),
    );
    byId("copy").onclick = () => this.#copy();
    byId("shuffle").onclick = () => this.#errand("Shuffling", (ask) => shuffle(this.library, ask));
    byId("audit-again").onclick = () => {
      byId("sheet").focus({ preventScroll: true });
      this.refresh();
    };
    byId("undo").onclick = () => this.#history.go(-1);
    byId("redo").onclick = () => this.#history.go(1);
    document.addEventListener("keydown", (event) => {
      const id = { z: event.shiftKey ? "redo" : "undo", y: "redo" }[event.key.toLowerCase()];
      // The level's text and its legend are the level. Any other field has an undo of its own.
      const isInField = isTyping(event) && !(event.target instanceof HTMLTextAreaElement);
      if (!id || !(event.ctrlKey || event.metaKey) || isInField || byId("maze-page").hidden) return;
      event.preventDefault();
      byId(id).click();
    });
  }

  /** Gives up all work on what was open, so that no reply about it can come later, and turns to what is open now. */
  refresh(): void {
    const { level, project } = this.#history;
    const before = this.#examined;
    const isEdit = before?.level === level && before.project.name === project.name;
    const examined = before?.project === project ? { ...before, level } : { level, project };
    this.#examined = examined;
    this.#fixes.clear();
    this.#clerk.cancel();
    this.#walker.close();
    this.#auditor.start({
      doing: "Auditing",
      run: (ask) => this.#examine(ask, examined),
      failed: (fault) => this.#showFault(fault),
      stopped: () => this.#showStop(),
    });
    const sheet = Sheet.of(project);
    this.#screen.turnTo(sheet, isEdit && before.project.level === project.level);
    this.#tools.open(sheet);
    this.#source.show(isEdit);
    this.#questions.showAnswered();
    byId("undo").toggleAttribute("disabled", !this.#history.can(-1));
    byId("redo").toggleAttribute("disabled", !this.#history.can(1));
    document.title = `${project.name} · moonring playground`;
  }

  #takeTool(): void {
    const isWalking = this.#tools.tool === "Walk";
    if (isWalking === this.#isWalking) return;
    this.#isWalking = byId("maze-page").classList.toggle("walking", isWalking);
    this.refresh();
  }

  async #examine(ask: Ask, examined: Examined): Promise<void> {
    const { project } = examined;
    const atOnce = this.#isWalking ? null : await ask("examine", { project, within: AT_ONCE });
    const reading = atOnce ?? (await ask("read", { project }));
    this.#source.showReading(reading);
    if (reading.fault) return this.#showFault(reading.fault, reading);
    if (this.#isWalking) {
      const assumptions = examined.assumptions ?? reading.assumptions;
      this.#questions.show(assumptions);
      return this.#walker.open(project, assumptions.length > 0);
    }
    const showAudit = (stage: Stage, audit: Audited | null) => {
      if (!audit) return;
      examined.stage = stage;
      examined.assumptions = stillOpen(reading, audit.report.assumptions ?? []);
      this.#show(audit.view, examined.assumptions);
    };
    let first = atOnce?.audit ?? (await ask("audit", { project, quick: true, within: AT_ONCE }));
    if (!first) {
      this.#show(await ask("draw", { project }), reading.assumptions);
      examined.stage = "drawn";
      first = await ask("audit", { project, quick: true });
    }
    showAudit(atOnce?.audit ? "whole" : "quick", first);
    if (first?.needsFix) this.#fixes.seek(project);
    if (!atOnce?.audit) showAudit("whole", await ask("audit", { project, quick: false }));
    this.#screen.rest();
  }

  #show(view: View, assumptions: Assumption[]): void {
    this.#screen.show(view, "route");
    this.#questions.show(assumptions);
    this.#tools.fitTo(view.data.grid);
  }

  #showFault(fault: Fault, reading?: Reading): void {
    const sheet = Sheet.of(this.#history.project);
    if (reading?.view) this.#screen.show({ ...reading.view, parts: { drawing: reading.view.parts.drawing } });
    else this.#screen.showUnanswered(sheet ?? (reading?.outline ? wallsOnly(reading.outline) : undefined));
    this.#screen.say(...sentence("bad", "error", `: ${fault.message}`));
    this.#questions.show(reading?.assumptions.filter(({ questions }) => questions.length > 0) ?? []);
    this.#tools.fitTo(this.#screen.viewer.data?.grid ?? null);
    this.#screen.rest();
  }

  #showStop(): void {
    if (!this.#screen.isAnswered) this.#screen.showUnanswered();
    if (this.#screen.isAnswered && this.#examined?.stage === "quick") {
      this.#screen.say(...byId("verdict").childNodes, ". Stopped before the shortest walks and every trap were found.");
    } else {
      this.#screen.say(...sentence("doubt", "unknown", ": the audit was stopped."));
    }
    byId("audit-again").hidden = false;
    byId("audit-again").focus({ preventScroll: true });
    this.#screen.rest();
  }

  #errand(doing: string, run: (ask: Ask, project: Project) => Promise<void>, engine = this.#clerk): void {
    engine.start({ doing, run: (ask) => run(ask, this.#history.project), failed: (fault) => notify(fault.message) });
  }

  #makeStarter(): void {
    this.#errand("Making a legend", async (ask, project) => {
      this.#history.change(withOwnLegend(project, await ask("starter", { project })));
    });
  }

  #copy(): void {
    this.#errand("Copying", async (ask, project) => {
      await this.library.open(Sheet.copy(await ask("draft", { project }), project));
    });
  }

  /** An auditor that is done still has its audit. Otherwise, as much as is shown is worked out again. */
  #save(format: "svg" | "html"): void {
    const stage = this.#examined?.stage ?? "whole";
    const save = async (ask: Ask, project: Project) => {
      download(renamed(project, format), await ask(format, { project, stage }));
    };
    this.#errand("Saving", save, this.#auditor.isIdle ? this.#auditor : this.#clerk);
  }
}

/** The audit drops an assumption that makes no difference to its answer. */
function stillOpen({ assumptions }: Reading, sentences: string[]): Assumption[] {
  return sentences.map((text) => assumptions.find((it) => it.text === text) ?? { text, questions: [] });
}
