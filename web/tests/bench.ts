// `scripts/playground bench`: the playground's figures in `docs/internals/benchmarks.md`.

import { readFileSync } from "node:fs";
import { brotliCompressSync, gzipSync } from "node:zlib";
import { audit, cell, moonring, openPlayground, pick, settled, source, test, useTool } from "./common.ts";

const EDITS_OF_EACH_LEVEL = 8;
const SEEDS = [1, 2, 3, 4, 5];
const RUNS = 5;

function generated(side: number, [keys, loops, spent, ledges]: number[], seed = 1) {
  const things = `--keys ${keys} --loops ${loops} --spent-keys ${spent} --one-way-cells ${ledges}`;
  const text = moonring(`maze generate --rows ${side} --columns ${side} ${things} --seed ${seed}`);
  const name = `${side}x${side}, ${keys} keys, ${spent} spent keys, ${ledges} ledges`;
  return { name, files: { [`${seed}.txt`]: text, "legend.toml": source("examples/legends/generated.toml") } };
}

function rank(times: number[], share: number): number {
  return times.toSorted((a, b) => a - b)[Math.round((times.length - 1) * share)];
}

test("the size of the engine", () => {
  for (const name of ["engine.wasm", "whole-engine.wasm"]) {
    const bytes = readFileSync(`dist/${name}`);
    console.log(
      `${name}: ${bytes.length} bytes; gzip ${gzipSync(bytes).length}; brotli ${brotliCompressSync(bytes).length}`,
    );
  }
});

test("from a click to the frame that shows the whole audit", async ({ page }) => {
  await openPlayground(page);
  await useTool(page, "Floor");
  for (const things of [
    [4, 20, 4, 2],
    [4, 20, 8, 4],
    [8, 40, 8, 8],
  ]) {
    const [times, levels] = [[] as number[], SEEDS.map((seed) => generated(50, things, seed))];
    for (const { files } of levels) {
      await pick(page, files);
      await settled(page);
      const rows = (await page.locator("#text").inputValue()).split("\n");
      for (let edit = 0; edit < EDITS_OF_EACH_LEVEL; edit++) {
        const row = 3 + 5 * edit;
        await page.mouse.move(...(await cell(page, row + 1, rows[row].indexOf("#", 20) + 1)));
        const timer = await page.evaluateHandle(() => ({
          time: new Promise<number>((done) => {
            const editor = document.getElementById("maze-page") as HTMLElement;
            editor.onpointerdown = ({ timeStamp }) =>
              new MutationObserver((_, observer) => {
                if (editor.ariaBusy === "true") return;
                observer.disconnect();
                requestAnimationFrame(() => setTimeout(() => done(performance.now() - timeStamp)));
              }).observe(editor, { attributeFilter: ["aria-busy"] });
          }),
        }));
        await page.mouse.down();
        times.push(await timer.evaluate(({ time }) => time));
        await page.mouse.up();
        await page.keyboard.press("Control+z");
        await settled(page);
      }
    }
    console.log(
      `${levels[0].name}: median ${rank(times, 0.5).toFixed()} ms, 9 in 10 within ${rank(times, 0.9).toFixed()} ms`,
    );
  }
});

test("reading, auditing and drawing, beside the command", async ({ page }) => {
  await openPlayground(page, { "idle.txt": "01" });
  const levels = [
    generated(50, [8, 40, 8, 8]),
    generated(100, [4, 100, 10, 6]),
    generated(100, [8, 60, 16, 0]),
    generated(1000, [12, 2000, 0, 0]),
  ];
  for (const { name, files } of levels) {
    const [[text, legend], native, web] = [Object.values(files), [] as number[], [] as number[]];
    const engine = await page.evaluateHandle(async () => ({
      module: await WebAssembly.compileStreaming(fetch("whole-engine.wasm")),
      worker: new Worker("worker.js"),
    }));
    for (let run = 0; run < RUNS; run++) {
      const began = performance.now();
      audit(files, " --jobs 1 --json --html /dev/null");
      native.push(performance.now() - began);
      // Under a new name, the level is read again.
      const request = { ask: "audit", quick: false, project: { name: `${run}`, text, legend, others: [] } };
      const time = engine.evaluate(({ module, worker }, request) => {
        const began = performance.now();
        worker.postMessage({ module, request });
        return new Promise<number>((done) => {
          worker.onmessage = ({ data }) => data.reply && done(performance.now() - began);
        });
      }, request);
      web.push(await time);
    }
    const [ours, theirs] = [rank(web, 0.5), rank(native, 0.5)];
    console.log(`${name}: ${ours.toFixed()} ms, native ${theirs.toFixed()} ms, ${(ours / theirs).toFixed(1)} times`);
  }
});
