// The maze editor: each change of the project is read, audited and shown.

import { button, byId } from "../../../crates/report/viewer/dom.js";
import template from "../../../crates/report/viewer/viewer.html";
import { Viewer } from "../../../crates/report/viewer/viewer.js";
import { type Ask, Engine } from "../engine.ts";
import { notify, sentence } from "../page.ts";
import type { Fault, Project, View } from "../protocol.ts";
import { showAssumptions } from "./assumptions.ts";
import { download, wireFiles } from "./files.ts";
import { Fixes } from "./fixes.ts";
import { History } from "./history.ts";
import { Painter } from "./painter.ts";
import { renamed } from "./project.ts";
import { Sheet } from "./sheet.ts";
import { Source } from "./source.ts";
import { present } from "./stage.ts";
import { Tools } from "./tools.ts";
import { Walker } from "./walker.ts";

/** An audit that takes more milliseconds than this is done in stages, each shown as it ends. */
const AT_ONCE = 100;

/** How much the view knows. */
type Stage = "drawn" | "quick" | "whole";

byId("source").insertAdjacentHTML("beforebegin", template.replace("{{size}}", "1 1").replace(/\{\{\w+\}\}/g, ""));
byId("stage").prepend(byId("toolbar"));
byId("sheet").after(byId("maze-work"));
byId("panels").prepend(byId("assumed"));
byId("telling").before(byId("mending"));

export class Editor {
  readonly history = new History(() => this.#refresh());
  #auditor = new Engine(byId("maze-work"));
  /** For all that the user asks for now and then. */
  #clerk = new Engine(byId("maze-work"));
  #viewer = new Viewer();
  #source = new Source(this.history, () => this.#makeStarter());
  #tools = new Tools(this.history, () => this.#takeTool());
  #painter = new Painter(this.history, this.#viewer, this.#tools);
  #walker = new Walker(this.#viewer);
  #fixes = new Fixes(this.history, this.#viewer);
  #sheet: Sheet | undefined;
  #shown: { project: Project; sheet: Sheet | undefined; stage: Stage } | undefined;
  #wasWalking = false;

  constructor() {
    wireFiles(this.history, (format) => this.#save(format));
    byId("copy").onclick = () => this.#copy();
    byId("undo").onclick = () => this.history.go(-1);
    byId("redo").onclick = () => this.history.go(1);
    document.addEventListener("keydown", (event) => {
      const id = { z: event.shiftKey ? "redo" : "undo", y: "redo" }[event.key.toLowerCase()];
      if (!id || !(event.ctrlKey || event.metaKey) || byId("maze-page").hidden) return;
      event.preventDefault();
      byId(id).click();
    });
    this.#refresh();
  }

  #takeTool(): void {
    const isWalking = this.#tools.tool === "Walk";
    if (isWalking !== this.#wasWalking) {
      this.#wasWalking = isWalking;
      this.#refresh();
    }
    this.#viewer.camera.isPainting = byId("sheet").classList.toggle("painting", this.#tools.canPaint);
  }

  #refresh(): void {
    const { project } = this.history;
    byId("maze-page").ariaBusy = `${byId("maze-page").classList.toggle("stale", !this.#wasWalking)}`;
    this.#fixes.clear();
    this.#clerk.cancel();
    this.#walker.open(this.#wasWalking ? project : undefined);
    this.#auditor.start({
      doing: "Auditing",
      run: async (ask) => {
        const reading = await ask("read", { project });
        this.#source.showLevels(reading.labels);
        showAssumptions(reading, this.history);
        this.#showFault(reading.fault);
        if (reading.fault || this.#wasWalking) return;
        await this.#audit(ask, project);
      },
      failed: (fault) => this.#showFault(fault),
      stopped: () => this.#stop(),
    });
    this.#sheet = Sheet.of(project);
    this.#painter.showPending(this.#shown?.sheet, this.#sheet);
    this.#tools.open(this.#sheet);
    this.#source.show();
    this.#takeTool();
    byId("undo").toggleAttribute("disabled", !this.history.can(-1));
    byId("redo").toggleAttribute("disabled", !this.history.can(1));
    document.title = `${project.name} · moonring playground`;
  }

  async #audit(ask: Ask, project: Project): Promise<void> {
    const attempt = async (stage: Stage, within = Infinity) => {
      const audit = await ask("audit", { project, quick: stage === "quick", within });
      if (audit) this.#show(project, audit.view, stage);
      return audit;
    };
    const draw = async () => {
      this.#show(project, await ask("draw", { project }), "drawn");
      byId("verdict").replaceChildren(...sentence("doubt", "auditing…"));
      return attempt("quick");
    };
    const whole = await attempt("whole", AT_ONCE);
    const first = whole ?? (await attempt("quick", AT_ONCE)) ?? (await draw());
    if (first?.needsFix) this.#fixes.seek(project);
    if (!whole) await attempt("whole");
    this.#rest();
  }

  #show(project: Project, view: View, stage: Stage): void {
    this.#shown = { project, sheet: this.#sheet, stage };
    present(this.#viewer, view, "route");
    byId("maze-page").classList.remove("stale");
    this.#painter.showPending(undefined, undefined);
    byId("copy").hidden = !view.data.grid;
  }

  /** The last map stays, so that what is wrong can be painted over. */
  #showFault(fault: Fault | null): void {
    this.#source.showFault(fault);
    byId("maze-page").classList.toggle("faulty", Boolean(fault));
    if (!fault) return;
    byId("verdict").replaceChildren(...sentence("bad", "error", `: ${fault.message}`));
    this.#rest();
  }

  #stop(): void {
    const isQuick = this.#shown?.project === this.history.project && this.#shown.stage === "quick";
    if (isQuick) byId("verdict").append(". Stopped before the shortest walks and every trap were found. ");
    else byId("verdict").replaceChildren(...sentence("doubt", "unknown", ": the audit was stopped. "));
    byId("verdict").append(button(() => this.#refresh(), "Audit again"));
    this.#rest();
  }

  #rest(): void {
    byId("maze-page").ariaBusy = "false";
    byId("maze-page").classList.remove("stale");
  }

  #errand(doing: string, run: (ask: Ask, project: Project) => Promise<void>, engine = this.#clerk): void {
    engine.start({ doing, run: (ask) => run(ask, this.history.project), failed: (fault) => notify(fault.message) });
  }

  #makeStarter(): void {
    this.#errand("Making a legend", async (ask, project) => {
      this.history.change({ ...project, legend: await ask("starter", { project }) });
    });
  }

  #copy(): void {
    this.#errand("Copying", async (ask, project) => {
      this.history.change(Sheet.copy(await ask("draft", { project }), project));
    });
  }

  /** The auditor still has a whole audit. Of one that is not done, what is shown is worked out again. */
  #save(format: "svg" | "html"): void {
    const isShown = this.#shown?.project === this.history.project;
    const stage = isShown ? this.#shown?.stage : undefined;
    const isKept = stage === "whole" && byId("maze-page").ariaBusy === "false" && !this.#wasWalking;
    const save = async (ask: Ask, project: Project) => {
      if (!isKept && stage !== "drawn") await ask("audit", { project, quick: stage === "quick" });
      download(renamed(project, format), await ask(format, { project }));
    };
    this.#errand("Saving", save, isKept ? this.#auditor : this.#clerk);
  }
}
