// Blocks, plates, ice, teleports and resets, and shuffling the keys.

import type { Page } from "@playwright/test";
import {
  choose,
  expect,
  MAIN,
  moonring,
  openPlayground,
  paint,
  press,
  settled,
  test,
  useTool,
  verdictOf,
} from "./common.ts";

async function filesOf(page: Page): Promise<Record<string, string>> {
  return { "a.txt": await page.locator("#text").inputValue(), "a.toml": await page.locator("#legend").inputValue() };
}

test("the example's block is pushed by walking, and jams the door until a reset is painted", MAIN, async ({ page }) => {
  await openPlayground(page);
  await choose(page, "#examples", "A block that can jam a door");
  await expect(page).toHaveTitle(/cellar.txt/);
  await expect(page.locator("#verdict")).toContainText("with a soft-lock");
  await useTool(page, "Walk");
  const block = page.locator("#drawing [data-block]");
  const across = async () => (await block.boundingBox())?.x ?? 0;
  await expect(page.locator("#verdict")).toContainText("after 0");
  const before = await across();
  await press(page, "R R R");
  await expect(page.locator("#verdict")).toContainText("after 3. Careful");
  await expect.poll(across).toBeGreaterThan(before + 24);
  await press(page, "R");
  await expect(page.locator("#verdict")).toContainText("that step lost the level");
  await paint(page, "Reset", 2, 2);
  await expect(page.locator("#verdict")).toContainText("sound");
});

test("each new brush paints its role, and the command agrees with the page", MAIN, async ({ page }) => {
  await openPlayground(page, { "hall.txt": "0......#..\n.......#.1\n" });
  await paint(page, "Block", 1, 2);
  await paint(page, "Ice", 1, 3);
  await paint(page, "Plate", 1, 4);
  await paint(page, "Reset", 2, 1);
  await paint(page, "Teleport", 2, 7);
  await expect(page.locator("#verdict")).toContainText("landing");
  await page.locator("#teleport-end").selectOption("landing");
  await paint(page, "Teleport", 2, 9);
  await paint(page, "Teleport", 1, 9);
  await useTool(page, "Gate");
  await page.locator("#condition").fill("plate");
  await paint(page, "Gate", 2, 7 + 2);
  await paint(page, "Gate", 1, 10);
  await expect(page.locator("#text")).toHaveValue("0$=_...#)~\n!.....(#~1\n");
  await expect(page.locator("#verdict")).toContainText("solvable in");
  await expect(page.locator("#verdict")).toHaveText(verdictOf(await filesOf(page)));
  await paint(page, "Block", 1, 4);
  await expect(page.locator("#legend")).toHaveValue(/\["block", "plate plate"\]/);
});

test("Shuffle the keys gives the command's seed, and can be undone", MAIN, async ({ page }) => {
  const level = "abcde0.A.f.B.g.CDEFG.1\n";
  await openPlayground(page, { "a.txt": level });
  await page.getByRole("button", { name: "Shuffle the keys" }).click();
  await expect(page.locator("#text")).not.toHaveValue(level);
  await settled(page);
  await expect(page.locator("#verdict")).toContainText("sound");
  const seed = /--seed (\d+)/.exec(await page.locator("#notice").innerText())?.[1];
  const { placement } = JSON.parse(moonring(`maze fill a.txt --seed ${seed} --json`, { "a.txt": level }));
  const shuffled = await page.locator("#text").inputValue();
  expect(placement).toHaveLength(7);
  for (const { at, item } of placement) expect(shuffled[at[1]]).toBe(item);
  await page.locator("#undo").click();
  await expect(page.locator("#text")).toHaveValue(level);
});

test("Shuffle the keys says why, where no seed exists", async ({ page }) => {
  await openPlayground(page, { "a.txt": "0Aa1" });
  await page.getByRole("button", { name: "Shuffle the keys" }).click();
  await expect(page.locator("#notice")).toContainText("impossible");
  await expect(page.locator("#text")).toHaveValue("0Aa1");
});
