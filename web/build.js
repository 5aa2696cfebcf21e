// Bundles the site into `dist`, beside the whole engine. With a port, it then serves it on this machine.

import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { build, context } from "esbuild";
import { trimmed } from "./trim.js";

/** @type {import("esbuild").BuildOptions} */
const OPTIONS = {
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2023",
  loader: { ".dot": "text", ".html": "text", ".tmx": "text", ".toml": "text", ".svg": "dataurl" },
};
/** At how many points the first audit is cut short, as it is in a slow browser. */
const CUTS = 50;

/** The engine that is loaded first can draw every example, and do all that the page asks about the first. */
async function writeFirstEngine() {
  const { outputFiles } = await build({ ...OPTIONS, entryPoints: ["src/maze/examples.ts"], write: false });
  const { EXAMPLES, FIRST_EXAMPLE: project } = await import(
    `data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`
  );
  const engine = trimmed(readFileSync("dist/whole-engine.wasm"), (ask) => {
    for (const project of Object.values(EXAMPLES)) {
      for (const name of ["read", "draw"]) ask({ ask: name, project });
    }
    for (let cut = 0; cut <= CUTS; cut++) {
      ask({ ask: "examine", project: { ...project, cut } }, cut);
      ask({ ask: "audit", project: { ...project, cut }, quick: true }, cut);
    }
    for (const name of ["examine", "fix"]) ask({ ask: name, project });
    ask({ ask: "audit", project, quick: true });
  });
  writeFileSync("dist/engine.wasm", engine);
}

await writeFirstEngine();
const bundler = await context({
  ...OPTIONS,
  entryPoints: ["src/main.ts", "src/worker.ts", "src/style.css"],
  outdir: "dist",
});
await bundler.rebuild();
for (const name of ["index.html", "icon.svg"]) copyFileSync(`src/${name}`, `dist/${name}`);

const port = process.argv[2];
if (port) {
  await bundler.serve({ servedir: "dist", host: "127.0.0.1", port: Number(port) });
  console.log(`The playground is at http://127.0.0.1:${port}/ until you press Ctrl-C.`);
} else {
  await bundler.dispose();
}
