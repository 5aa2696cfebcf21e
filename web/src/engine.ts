// The engine in a worker. It does one task at a time, and a new task takes the place of the old.

import { button, element } from "../../crates/report/viewer/dom.js";
import type { Fault, FromWorker, Protocol, ToWorker } from "./protocol.ts";

/** How long a request that nobody awaits may go on, in milliseconds, before its worker is ended. */
const PATIENCE = 200;
/** Work that is quicker than this shows no progress. */
const NOTICEABLE = 400;

/** It has only the code that the page starts with, and traps where it lacks some. See `web/trim.js`. */
const trimmed = compile("engine.wasm");
let loadingWhole: Promise<void> | undefined;
let whole: WebAssembly.Module | undefined;

async function compile(name: string): Promise<WebAssembly.Module> {
  const file = await fetch(name);
  if (!file.ok) throw new Error(`${name} could not be loaded`);
  return WebAssembly.compile(await file.arrayBuffer());
}

/** After a failure, the next call tries again. */
function loadWhole(): Promise<void> {
  loadingWhole ??= compile("whole-engine.wasm").then(
    (module) => {
      whole = module;
    },
    (error) => {
      loadingWhole = undefined;
      throw error;
    },
  );
  return loadingWhole;
}

/** Whoever needs it before it is there hears of a failure. */
function fetchWholeAhead(): void {
  loadWhole().catch(() => {});
}

// Nearly any edit needs more than the trimmed engine has.
for (const type of ["pointerdown", "keydown", "dragover"]) addEventListener(type, fetchWholeAhead, { once: true });

export type Ask = <Name extends keyof Protocol>(ask: Name, fields: Protocol[Name][0]) => Promise<Protocol[Name][1]>;

/** What the engine has against a request. */
export class Refusal extends Error {
  constructor(readonly fault: Fault) {
    super(fault.message);
  }
}

export interface Task {
  /** What it does, for the line of progress. */
  doing: string;
  run(ask: Ask): Promise<void>;
  failed(fault: Fault): void;
  stopped?(): void;
}

export class Engine {
  #worker: Worker | undefined;
  /** What the worker runs. */
  #module: WebAssembly.Module | undefined;
  #task: Task | undefined;
  /** Settles when the worker is free. */
  #busy: Promise<unknown> = Promise.resolve();
  #release: (() => void) | undefined;
  #askedAt = 0;
  #progress = "";
  #ticker = 0;
  #words = element("span");
  #line = element(
    "p",
    {},
    element("progress"),
    this.#words,
    button(() => this.#stop(), "Stop"),
  );

  constructor(readonly progressList: HTMLElement) {}

  get isIdle(): boolean {
    return this.#task === undefined;
  }

  /** A task that has been replaced or stopped is never resumed. */
  async start(task: Task): Promise<void> {
    this.cancel();
    this.#task = task;
    const began = performance.now();
    this.#ticker = window.setInterval(() => {
      const seconds = `${Math.round((performance.now() - began) / 1000)} s`;
      this.#words.textContent = [task.doing, this.#progress, seconds].filter(Boolean).join(" · ");
      if (!this.#line.isConnected) this.progressList.append(this.#line);
    }, NOTICEABLE);
    try {
      await task.run((ask, fields) => this.#ask(task, { ask, ...fields }) as never);
    } catch (error) {
      if (this.#task !== task) return;
      task.failed(error instanceof Refusal ? error.fault : { message: `the playground failed: ${error}` });
    }
    if (this.#task === task) this.cancel();
  }

  cancel(): void {
    this.#task = undefined;
    clearInterval(this.#ticker);
    this.#line.remove();
    const busy = this.#busy;
    if (!this.#release) return;
    const end = () => this.#busy === busy && this.#release && this.#end();
    setTimeout(end, this.#askedAt + PATIENCE - performance.now());
  }

  #stop(): void {
    const task = this.#task;
    this.cancel();
    task?.stopped?.();
  }

  #end(): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#module = undefined;
    this.#release?.();
  }

  async #ask(task: Task, request: ToWorker["request"]): Promise<unknown> {
    const module = whole ?? (await trimmed);
    try {
      return await this.#send(task, module, request);
    } catch (error) {
      if (error instanceof Refusal || module === whole) throw error;
      // A request with little time is given up, so that the level is drawn meanwhile.
      if (!whole && Number.isFinite(request.within)) return null;
      this.#progress = "loading the rest of the engine";
      await loadWhole();
      return this.#ask(task, request);
    }
  }

  async #send(task: Task, module: WebAssembly.Module, request: ToWorker["request"]): Promise<unknown> {
    // A free worker starts at once, while the page still deals with the edit.
    if (this.#release) await this.#busy;
    return new Promise((resolve, reject) => {
      if (this.#task !== task) return;
      this.#askedAt = performance.now();
      this.#progress = "";
      this.#busy = new Promise<void>((free) => {
        this.#release = () => {
          this.#release = undefined;
          free();
        };
      });
      const receive = (message: FromWorker) => {
        if ("progress" in message) {
          this.#progress = message.progress;
          return;
        }
        // An engine that has trapped is in no state to go on.
        if ("crash" in message) this.#module = undefined;
        this.#release?.();
        if (this.#task !== task) return;
        if ("reply" in message) resolve(message.reply);
        else reject("fault" in message ? new Refusal(message.fault) : message.crash);
      };
      this.#worker ??= new Worker("worker.js");
      this.#worker.onmessage = ({ data }) => receive(data);
      this.#worker.onerror = () => {
        this.#end();
        receive({ crash: "its worker could not be started" });
      };
      this.#worker.postMessage({ module: module === this.#module ? undefined : module, request });
      this.#module = module;
    });
  }
}
