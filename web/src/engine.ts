// The engine in a worker. It does one task at a time, and a new task takes the place of the old.

import { button, element } from "../../crates/report/viewer/dom.js";
import type { Fault, FromWorker, Protocol } from "./protocol.ts";

/** How long a request that nobody awaits may go on, in milliseconds, before its worker is ended. */
const PATIENCE = 200;
/** Work that is quicker than this shows no progress. */
const NOTICEABLE = 400;

const compiled = fetch("engine.wasm").then(async (file) => WebAssembly.compile(await file.arrayBuffer()));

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
    this.#release?.();
  }

  async #ask(task: Task, request: { ask: keyof Protocol }): Promise<unknown> {
    const module = await compiled;
    await this.#busy;
    return new Promise((resolve, reject) => {
      if (this.#task !== task) return;
      [this.#askedAt, this.#progress] = [performance.now(), ""];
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
        if ("crash" in message) this.#end();
        this.#release?.();
        if (this.#task !== task) return;
        if ("reply" in message) resolve(message.reply);
        else reject("fault" in message ? new Refusal(message.fault) : message.crash);
      };
      this.#worker ??= new Worker("worker.js");
      this.#worker.onmessage = ({ data }) => receive(data);
      this.#worker.onerror = () => receive({ crash: "its worker could not be started" });
      this.#worker.postMessage({ module, request });
    });
  }
}
