// Runs the engine, away from the page's thread. `web/engine/src/exports.rs` is the other side.

import type { Exports, FromWorker, ToWorker } from "./protocol.ts";

const MILLISECONDS_BETWEEN_REPORTS = 100;

let engine: Exports;
let deadline = Infinity;
let nextReport = 0;

function send(message: FromWorker): void {
  postMessage(message);
}

function textAt(address: number, length: number): string {
  return new TextDecoder().decode(new Uint8Array(engine.memory.buffer, address >>> 0, length));
}

const worker = {
  reply: (address: number, length: number) => send(JSON.parse(textAt(address, length))),
  is_late: () => performance.now() > deadline,
  progress(address: number, length: number, done: number) {
    if (performance.now() < nextReport) return;
    nextReport = performance.now() + MILLISECONDS_BETWEEN_REPORTS;
    send({ progress: `${done.toLocaleString("en")} ${textAt(address, length)}` });
  },
};

addEventListener("message", ({ data: { module, request } }: MessageEvent<ToWorker>) => {
  try {
    if (module) engine = new WebAssembly.Instance(module, { worker }).exports as unknown as Exports;
    const bytes = new TextEncoder().encode(JSON.stringify(request));
    const address = engine.reserve(bytes.length) >>> 0;
    new Uint8Array(engine.memory.buffer).set(bytes, address);
    deadline = performance.now() + (request.within ?? Infinity);
    engine.answer();
  } catch (error) {
    send({ crash: `${error}` });
  }
});
