// Opening, saving and sharing levels in the playground.

import { readdirSync, readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import {
  audit,
  cell,
  drop,
  expect,
  type Files,
  HOSTILE,
  hostile,
  link,
  openPlayground,
  pick,
  press,
  SPENDTHRIFT,
  save,
  settled,
  source,
  test,
  useTool,
  verdictOf,
} from "./common.ts";

const MAP = `<map orientation="orthogonal" width="3" height="2" tilewidth="8" tileheight="8">
<tileset firstgid="1" source="../sets/Stone.tsx"/>
<layer name="Ground" width="3" height="2"><data encoding="csv">2,1,3,0,0,0</data></layer></map>`;
const TILESET = `<tileset name="stone" tilewidth="8" tileheight="8" tilecount="3" columns="3">
<tile id="0" type="Wall"/><tile id="1" type="Start"/><tile id="2" type="Exit"/></tileset>`;

test("a map asks for its tileset, which may come later and without its folder", async ({ page }) => {
  await openPlayground(page);
  await drop(page, { "cave.tmx": MAP, "stone.png": "\0" });
  await expect(page.locator("#text-fault")).toContainText("the tileset ../sets/Stone.tsx is missing");
  await drop(page, { "stone.tsx": TILESET });
  await expect(page.locator("#verdict")).toContainText("sound: solvable in 4 steps");
  await drop(page, { "cave.tmx": MAP.replace("2,1,3", "2,0,3") });
  await expect(page.locator("#verdict")).toContainText("sound: solvable in 2 steps");
});

test("each format and encoding gets the command's verdict", async ({ page }) => {
  await openPlayground(page);
  const names = readdirSync(new URL("../../examples/formats", import.meta.url));
  const files: Files[] = names.map((name) => ({ [name]: source(`examples/formats/${name}`) }));
  files.push(
    { "table.csv": "0,#,1\n.,.,.\n" },
    { "wide.txt": Buffer.from("\ufeff0.a\r\n#A1\r\n", "utf16le") },
    { "big.txt": Buffer.from("\ufeff0..1", "utf16le").swap16() },
    { "lock.ldtk": source("crates/level/tests/level/format/cases/lock-list.ldtk") },
  );
  for (const file of files) {
    await pick(page, file);
    await expect(page.locator("#verdict")).toHaveText(verdictOf(file));
  }
  await page
    .locator("#picker")
    .setInputFiles({ name: "old.dot", mimeType: "", buffer: Buffer.from("caf\xe9", "latin1") });
  await expect(page.locator("#notice")).toHaveText("old.dot is not Unicode text: save it as UTF-8.");

  await pick(page, { "two.txt": "1 2\n01\n1 4\n0..1\n" });
  await page.locator("#level").selectOption("2");
  await expect(page.locator("#verdict")).toContainText("solvable in 3 steps");
});

test("a Tiled map is painted on as a text copy, with the same rules", async ({ page }) => {
  const files = {
    "dungeon.tmx": source("examples/formats/dungeon.tmx"),
    "dungeon.toml": source("examples/legends/dungeon.toml"),
  };
  await openPlayground(page, files);
  await useTool(page, "Floor");
  await page.locator("#copy").click();
  await expect(page).toHaveTitle(/^dungeon.txt/);
  await settled(page);
  await expect(page.locator("#verdict")).toHaveText(verdictOf(files));
  await page.mouse.click(...(await cell(page, 2, 13)));
  await expect(page.locator("#verdict")).toContainText("solvable in 26 steps");
});

test("the level, the legend, the picture and the report are saved as the command has them", async ({ page }) => {
  await openPlayground(page, SPENDTHRIFT);
  expect(await save(page, "The level")).toMatchObject({ name: "level.txt", text: SPENDTHRIFT["level.txt"] });
  expect(await save(page, "The legend")).toMatchObject({ name: "level.toml", text: SPENDTHRIFT["level.toml"] });
  audit(SPENDTHRIFT, " --svg own.svg");
  expect((await save(page, "SVG")).text).toBe(readFileSync(test.info().outputPath("own.svg"), "utf8"));
  await page.goto(pathToFileURL((await save(page, "HTML")).path).href);
  await press(page, "End");
  await expect(page.locator("#position")).toHaveText("step 13 of 13");
});

test("a link carries the level, and a reload keeps the edits and their undo", async ({ page, context, browser }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await openPlayground(page, SPENDTHRIFT);
  await page.locator("#link").click();
  await expect(page.locator("#notice")).toContainText("copied");
  const other = await browser.newPage();
  await other.goto(await page.evaluate(() => navigator.clipboard.readText()));
  await expect(other.locator("#verdict")).toContainText("solvable in 54 steps");
  await other.locator("#text").fill("0.1");
  await other.reload();
  await expect(other.locator("#verdict")).toContainText("solvable in 2 steps");
  await other.locator("#undo").click();
  await expect(other.locator("#text")).toHaveValue(SPENDTHRIFT["level.txt"]);
  await other.close();
});

test("names from a link stay text, and a damaged link loses nothing", async ({ page }) => {
  await page.goto(link({ name: HOSTILE[1], text: hostile(), legend: "", others: [{ name: HOSTILE[0], text: "" }] }));
  await expect(page.locator("#fixes")).toContainText(HOSTILE[1]);
  for (const id of ["#story", "#findings", "#assumptions", "#file"])
    await expect(page.locator(id)).toContainText(HOSTILE[1]);
  await useTool(page, "Walk");
  await expect(page.locator("#pad")).toContainText(HOSTILE[1]);
  await expect(page.locator("script, img")).toHaveCount(2);

  for (const damaged of [link({ name: 1 }), link({ name: "a", text: "01", legend: "", others: [] }).slice(0, -9)]) {
    await page.goto(damaged);
    await expect(page.locator("#notice")).toContainText("cut short or damaged");
    await page.reload();
    await expect(page.locator("#text")).toHaveValue(hostile());
  }
});
