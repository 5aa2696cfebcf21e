// Bundles the site into `dist`, beside the engine. With a port, it then serves it on this machine.

import { copyFileSync } from "node:fs";
import { context } from "esbuild";

const bundler = await context({
  entryPoints: ["src/main.ts", "src/worker.ts", "src/style.css"],
  outdir: "dist",
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2023",
  loader: { ".dot": "text", ".html": "text", ".tmx": "text", ".toml": "text", ".svg": "dataurl" },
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
