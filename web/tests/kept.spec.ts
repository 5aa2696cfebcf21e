// The levels that the browser keeps: none is lost, and those of the first release open.

import type { Page } from "@playwright/test";
import { drop, expect, link, MAIN, openPlayground, paint, ROOM, settled, source, test } from "./common.ts";

const FRIENDS = link({ name: "friend.txt", text: "0..\n..1\n", legend: "", others: [] });

/** Written by the code of the first release: a link to a map whose ends were typed in, and what its page kept. */
const FIRST_RELEASE: { link: string; kept: string } = JSON.parse(source("web/tests/first-release.json"));

async function turnTo(page: Page, title: string): Promise<void> {
  await page.locator("#levels").click();
  await page.locator("#kept-levels button", { has: page.getByText(title, { exact: true }) }).click();
  await expect(page.locator("#kept")).toBeHidden();
}

test("a drawing in one tab and a friend's link in another are both there later", MAIN, async ({ page, context }) => {
  await openPlayground(page, ROOM);
  await paint(page, "Wall", 3, 3);
  const other = await context.newPage();
  await other.goto(FRIENDS);
  await settled(other);
  await paint(other, "Wall", 1, 2);
  await page.close();
  await other.close();

  const later = await context.newPage();
  await openPlayground(later);
  await expect(later.locator("#text")).toHaveValue("0#.\n..1\n");
  await turnTo(later, "room.txt");
  await expect(later.locator("#text")).toHaveValue(/#\.#\.\.\.#/);
  await later.locator("#undo").click();
  await expect(later.locator("#text")).toHaveValue(ROOM["room.txt"]);
});

test("two tabs that change the same level each keep theirs", async ({ page, context }) => {
  await openPlayground(page, { "hall.txt": "0..\n..1\n" });
  const other = await context.newPage();
  await openPlayground(other);
  await paint(other, "Wall", 1, 2);
  await paint(page, "Wall", 2, 1);
  await expect(page.locator("#notice")).toContainText("Another tab has changed");
  await page.reload();
  await expect(page.locator("#text")).toHaveValue("0..\n#.1\n");
  await turnTo(page, "hall.txt");
  await expect(page.locator("#text")).toHaveValue("0#.\n..1\n");
});

test("a link over a large level, and a reload, lose neither", MAIN, async ({ page }) => {
  const large = `graph { start -- exit }\n// ${"notes ".repeat(1_200_000)}\n`;
  await openPlayground(page);
  await drop(page, { "large.dot": large });
  await expect(page).toHaveTitle(/large.dot/);
  await page.goto(FRIENDS);
  await expect(page).toHaveTitle(/friend.txt/);
  await page.reload();
  await expect(page.locator("#verdict")).toContainText("solvable in 3 steps");
  await turnTo(page, "large.dot");
  await expect(page.locator("#verdict")).toContainText("solvable in 1 step");
});

test("a level is renamed, and deleted only after a second click", async ({ page }) => {
  await openPlayground(page, ROOM);
  await page.locator("#levels").click();
  await page.getByRole("button", { name: "Rename" }).click();
  await page.keyboard.type("The hall\n");
  await expect(page.locator("#kept-levels b")).toHaveText(["The hall"]);
  await page.reload();
  await page.locator("#levels").click();
  await page.getByRole("button", { name: "Delete" }).click();
  await expect(page.locator("#kept-levels")).toContainText("Delete The hall and its history?");
  await page.getByRole("button", { name: "Delete" }).click();
  await expect(page.locator("#kept-levels li")).toHaveCount(0);
  await expect(page).toHaveTitle(/keep.txt/);
});

test("a link of the first release opens, with its start and its exit", MAIN, async ({ page }) => {
  await page.goto(`/${FIRST_RELEASE.link}`);
  await expect(page.locator("#verdict")).toContainText("sound: solvable in 4 steps");
  await expect(page.locator("#legend")).toHaveValue("start = [1, 1]\nexit = [1, 3]\n");
});

test("what the first release kept opens, with its history, and is in the list once", MAIN, async ({ page }) => {
  await page.goto("/icon.svg");
  await page.evaluate((kept) => {
    for (const store of [localStorage, sessionStorage]) store.setItem("moonring-maze", kept);
  }, FIRST_RELEASE.kept);
  await openPlayground(page);
  await page.reload();
  await expect(page.locator("#verdict")).toContainText("sound: solvable in 4 steps");
  const { versions } = JSON.parse(FIRST_RELEASE.kept) as { versions: { text: string }[] };
  for (const { text } of versions.toReversed().slice(1)) {
    await page.locator("#undo").click();
    await expect(page.locator("#text")).toHaveValue(text);
  }
  await page.locator("#levels").click();
  await expect(page.locator("#kept-levels li")).toHaveCount(1);
});
