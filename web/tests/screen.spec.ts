// All that is on the screen is about the version that is open, and a level in error can still be painted.

import { gzipSync } from "node:zlib";
import {
  choose,
  coins,
  expect,
  link,
  MAIN,
  openPlayground,
  paint,
  pick,
  press,
  ROOM,
  SPENDTHRIFT,
  settled,
  test,
  useTool,
} from "./common.ts";

test("a level that is stopped before its first answer shows nothing of the one before", async ({ page }) => {
  await openPlayground(page, SPENDTHRIFT);
  await expect(page.locator("#findings")).toContainText("soft-lock");
  // From here on the engine is as slow as it would be on a very large level.
  await page.evaluate(() => {
    Worker.prototype.postMessage = () => {};
  });
  await pick(page, { "next.dot": "graph { start -- exit }" });
  await page.getByRole("button", { name: "Stop" }).click();
  await expect(page.locator("#verdict")).toHaveText("unknown: the audit was stopped.");
  await expect(page.locator("#drawing *, #walkers *, #panels li, #key li")).toHaveCount(0);
});

test("the answer about the version before an edit is withdrawn if the next is slow", async ({ page }) => {
  await openPlayground(page, ROOM);
  await page.evaluate(() => {
    Worker.prototype.postMessage = () => {};
  });
  await press(page, "w D D R R Space");
  await expect(page.locator("#verdict")).toHaveText("auditing…");
  await expect(page.locator("#panels li, #board [data-walk]:visible")).toHaveCount(0);
});

test("a new file with no exit shows its own map", MAIN, async ({ page }) => {
  await openPlayground(page, SPENDTHRIFT);
  await pick(page, { "open.dot": "graph { start -- hall -- yard }" });
  await expect(page.locator("#verdict")).toContainText("no exit");
  await expect(page.locator("#drawing")).toContainText("yard");
  await expect(page.locator("#drawing [data-door], #findings li")).toHaveCount(0);
});

test("a wall over the exit of a maze of letters gives it no other goal", MAIN, async ({ page }) => {
  await openPlayground(page);
  await choose(page, "#examples", "A maze of letters");
  await expect(page).toHaveTitle(/moonrise/);
  await settled(page);
  const rows = (await page.locator("#text").inputValue()).split("\n").filter((row) => !row.includes(" "));
  const row = rows.findIndex((text) => text.includes("1"));
  await paint(page, "Wall", row + 1, rows[row].indexOf("1") + 1);
  await expect(page.locator("#verdict")).toContainText("the level has no exit");
  await expect(page.locator("#verdict .good")).toHaveCount(0);
});

test("with no exit the map follows a new size, survives a reload, and takes an exit", MAIN, async ({ page }) => {
  await openPlayground(page, ROOM);
  await paint(page, "Floor", 4, 6);
  await page.locator("#columns").selectText();
  await press(page, "9 Enter");
  await page.reload();
  await expect(page.locator("#verdict")).toContainText("no exit");
  await expect(page.locator(".ruler").first()).toHaveText("123456789");
  await paint(page, "Exit", 2, 8);
  await expect(page.locator("#verdict")).toContainText("sound: solvable in 6 steps");
});

test("a mistyped gate can be painted over, and its condition goes with it", MAIN, async ({ page }) => {
  await openPlayground(page, ROOM);
  await useTool(page, "Gate");
  await page.locator("#condition").fill("bow and");
  await paint(page, "Gate", 3, 3);
  await expect(page.locator("#verdict")).toContainText("error");
  await paint(page, "Floor", 3, 3);
  await expect(page.locator("#legend")).toHaveValue("");
  await expect(page.locator("#verdict")).toContainText("sound");
});

test("a size that is typed is taken by the next click", MAIN, async ({ page }) => {
  await openPlayground(page, ROOM);
  await useTool(page, "Wall");
  await page.locator("#rows").selectText();
  await page.keyboard.type("7");
  await page.locator("#sheet").click();
  await expect(page.locator("#rows")).toHaveValue("7");
  await expect(page.locator("#text")).toHaveValue(/^(.{7}\n){7}$/);
});

test("the first level and its audit take at most 1 MB to download", async ({ page }) => {
  const sizes: Promise<number>[] = [];
  page.context().on("response", (response) => sizes.push(response.body().then((body) => gzipSync(body).length)));
  await openPlayground(page);
  await page.getByRole("button", { name: "Apply" }).first().waitFor();
  expect(sizes.length).toBeGreaterThanOrEqual(4);
  expect((await Promise.all(sizes)).reduce((sum, size) => sum + size)).toBeLessThanOrEqual(1_000_000);
});

test("a link's level is drawn while the rest of the engine is on its way", async ({ page }) => {
  let arrive = () => {};
  const arrival = new Promise<void>((done) => {
    arrive = done;
  });
  await page.route("**/whole-engine.wasm", (route) => arrival.then(() => route.continue()));
  const [text, legend] = Object.values(coins());
  await page.goto(link({ name: "coins.txt", text, legend, others: [] }));
  await expect(page.locator("#maze-work")).toContainText("loading the rest of the engine");
  await expect(page.locator("#drawing > *").first()).toBeAttached();
  await expect(page.locator("#verdict")).toHaveText("auditing…");
  arrive();
  await expect(page.locator("#verdict")).toContainText("solvable in at most");
});
