// Opening, settling, saving and sharing levels in the playground.

import { readdirSync, readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { deflateSync } from "node:zlib";
import type { Page } from "@playwright/test";
import {
  audit,
  cell,
  expect,
  type Files,
  HOSTILE,
  hostile,
  openPlayground,
  pick,
  press,
  SPENDTHRIFT,
  settled,
  source,
  test,
  useTool,
} from "./common.ts";

const MAP = `<map orientation="orthogonal" width="3" height="2" tilewidth="8" tileheight="8">
<tileset firstgid="1" source="../sets/Stone.tsx"/>
<layer name="Ground" width="3" height="2"><data encoding="csv">2,1,3,0,0,0</data></layer></map>`;
const TILESET = `<tileset name="stone" tilewidth="8" tileheight="8" tilecount="3" columns="3">
<tile id="0" type="Wall"/><tile id="1" type="Start"/><tile id="2" type="Exit"/></tileset>`;

async function drop(page: Page, files: Record<string, string>): Promise<void> {
  await page.evaluate((files) => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of Object.entries(files)) dataTransfer.items.add(new File([text], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }, files);
}

async function save(page: Page, what: string): Promise<[name: string, text: string, path: string]> {
  const [download] = await Promise.all([page.waitForEvent("download"), page.locator("#save").selectOption(what)]);
  const path = test.info().outputPath("saved", download.suggestedFilename());
  await download.saveAs(path);
  return [download.suggestedFilename(), readFileSync(path, "utf8"), path];
}

const verdictOf = (files: Files) =>
  audit(files)
    .split("\n")[0]
    .replace(/^[^:]*: /, "");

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
    { "bare.txt": Buffer.from("0..1", "utf16le").swap16() },
    { "lock.ldtk": source("crates/level/tests/level/format/cases/lock-list.ldtk") },
  );
  for (const file of files) {
    await pick(page, file);
    await expect(page.locator("#verdict")).toHaveText(verdictOf(file));
  }
  await pick(page, { "old.dot": Buffer.from('graph { start -- "caf\xe9" -- exit }', "latin1") });
  await expect(page.locator("#notice")).toContainText("Windows-1252");
  await expect(page.locator("#drawing")).toContainText("café");

  await pick(page, { "two.txt": "1 2\n01\n1 4\n0..1\n" });
  await page.locator("#level").selectOption("2");
  await expect(page.locator("#verdict")).toContainText("solvable in 3 steps");
});

test("a map with no start and no exit is given them by their cells", async ({ page }) => {
  await openPlayground(page, { "arena.map": "type octile\nheight 2\nwidth 3\nmap\n.@.\n...\n" });
  await expect(page.locator("#verdict")).toContainText("a MovingAI map has no ends");
  for (const [id, place] of Object.entries({ start: "1, 1", exit: "1 3" })) {
    await page.locator(`#${id}`).fill(place);
    await press(page, "Enter");
    await settled(page);
  }
  await page.reload();
  await expect(page.locator("#verdict")).toContainText("sound: solvable in 4 steps");
});

test("the first answer in each list settles a level, as the command then agrees", async ({ page }) => {
  await openPlayground(page);
  const cases = ["held-plate.tmx", "ledge.tmx", "plain-door.tmx", "small-key.tmx", "spawner.tmx", "two-doors.tmx"];
  const levels: Files[] = [
    ...cases.map((name) => ({ [name]: source(`crates/level/tests/level/format/cases/${name}`) })),
    { "crypt.tmx": source("examples/formats/crypt.tmx") },
    { "odd.dot": 'graph { start -- a [label="ladder*"]; a [label="bat"]; a -- exit [when="not dark"] }' },
    { "glyph.txt": "0?1", "glyph.toml": '[glyphs]\n"?" = "guess"' },
    { "keys.txt": "0.a" },
  ];
  for (const level of levels) {
    await pick(page, level);
    await settled(page);
    const [lists, [name]] = [page.locator("#assumptions select"), Object.keys(level)];
    expect(await lists.count(), name).toBeGreaterThan(0);
    for (let answers = 0; (await lists.count()) > 0; answers++) {
      expect(answers, name).toBeLessThan(6);
      await lists.first().selectOption({ index: 1 });
      await settled(page);
    }
    const files = {
      [name]: level[name],
      "settled.toml": `strict = true\n${await page.locator("#legend").inputValue()}`,
    };
    await expect(page.locator("#verdict")).toHaveText(verdictOf(files));
    await expect(page.locator("#assumed")).toBeHidden();
  }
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
  expect((await save(page, "level")).slice(0, 2)).toEqual(["level.txt", SPENDTHRIFT["level.txt"]]);
  expect((await save(page, "legend")).slice(0, 2)).toEqual(["level.toml", SPENDTHRIFT["level.toml"]]);
  audit(SPENDTHRIFT, " --svg own.svg");
  expect((await save(page, "svg"))[1]).toBe(readFileSync(test.info().outputPath("own.svg"), "utf8"));
  await page.goto(pathToFileURL((await save(page, "html"))[2]).href);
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
  const link = (project: unknown) => `/#level1=${deflateSync(JSON.stringify(project)).toString("base64url")}`;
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
