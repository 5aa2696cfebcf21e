// The playground by keyboard alone.

import { expect, MAIN, openPlayground, paint, press, ROOM, SPENDTHRIFT, test, useTool } from "./common.ts";

test("Space presses a button, while looking, painting or walking", MAIN, async ({ page }) => {
  await openPlayground(page, ROOM);
  for (const tool of ["Wall", "Walk", "Look"]) {
    await page.locator("#tools button", { hasText: tool }).press("Space");
    await expect(page.locator("#tools [aria-pressed=true]")).toHaveText(tool);
  }
  await expect(page.locator("#text")).toHaveValue(ROOM["room.txt"]);
  await expect(page.locator("#play")).toHaveText("Play");
});

test("an arrow on a closed list does nothing, and in an open one only moves", MAIN, async ({ page }) => {
  const downloads: unknown[] = [];
  page.on("download", (download) => downloads.push(download));
  const graph = 'graph { start -- a [label="ladder*"]; a -- exit }';
  await openPlayground(page, { "odd.dot": graph });
  const openers = await page.locator("[aria-haspopup=menu]").all();
  expect(openers.length).toBeGreaterThanOrEqual(4);
  for (const opener of openers) {
    await opener.focus();
    await press(page, "D Enter D");
    await expect(page.getByRole("menuitem").nth(1)).toBeFocused();
    await press(page, "Escape");
    await expect(opener).toBeFocused();
  }
  expect(downloads).toEqual([]);
  await expect(page.locator("#text")).toHaveValue(graph);
  await expect(page.locator("#legend")).toHaveValue("");
  await page.locator("#examples").press("Enter");
  await press(page, "Enter");
  await expect(page).toHaveTitle(/level.txt/);
});

test("a walk button keeps the focus, step after step", MAIN, async ({ page }) => {
  await openPlayground(page, SPENDTHRIFT);
  await useTool(page, "Walk");
  const right = page.locator("#pad button", { hasText: "→" });
  await expect(page.locator("#verdict")).toContainText("after 0");
  await right.focus();
  for (const [made, key] of ["Enter", "Space", "Enter"].entries()) {
    await press(page, key);
    await expect(page.locator("#verdict")).toContainText(`after ${made + 1}`);
    await expect(right).toBeFocused();
  }
});

test("the tools' keys work after a tick box", MAIN, async ({ page }) => {
  await openPlayground(page, ROOM);
  await page.locator("#warp").press("Space");
  await expect(page.locator("#legend")).toHaveValue("warp = true\n");
  await press(page, "k");
  await expect(page.locator("#tools [aria-pressed=true]")).toHaveText("Key");
});

test("Ctrl+Z in a field undoes the typing, and not the level", MAIN, async ({ page }) => {
  await openPlayground(page, ROOM);
  await paint(page, "Key", 3, 3);
  await page.locator("#kind").pressSequentially("r");
  await press(page, "Control+z");
  await expect(page.locator("#kind")).toHaveValue("");
  await expect(page.locator("#text")).toHaveValue(/#\.s\.\.\.#/);
});
