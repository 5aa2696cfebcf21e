// The torus game in the playground.

import { expect, moonring, test } from "./common.ts";

test("a click swaps a torus for a sphere, the XOR follows, and a reload keeps both", async ({ page }) => {
  await page.goto("/#torus");
  await page.locator("#counts").fill("8 10");
  const cards = page.locator("#surfaces button");
  await expect(cards).toHaveText([/1. torus, 8 points\s+value 24/, /2. torus, 10 points\s+value 30/], {
    useInnerText: true,
  });
  await expect(page.locator("#surfaces img:visible")).toHaveCount(2);
  await expect(page.locator("#winner")).toHaveText("The first player wins, as the XOR is 6, not 0.");
  await cards.last().click();
  await page.reload();
  await expect(cards.last()).toHaveText(/2. sphere, 10 points\s+value 24/, { useInnerText: true });
  await expect(page.locator("#winner")).toHaveText("The second player wins, as the XOR is 0.");
});

test("the fewest swaps are as many as the command's, with counts too large to draw", async ({ page }) => {
  await page.goto("/#torus");
  const many = [...Array.from({ length: 80 }, (_, index) => 8 + (index % 40) * 21), 7, 8, 9, 10];
  for (const counts of ["7 8 9 10", "999999999999999998 1000000000000000000", many.join(" ")]) {
    await page.locator("#counts").fill(counts);
    await page.locator("#fewest").click();
    const { swap } = JSON.parse(moonring(`game rig ${counts} --json`));
    await expect(page.locator("#answer")).toContainText(new RegExp(`^${swap.length} swaps?, the fewest possible`));
    await expect(page.locator("#winner")).toContainText("The second player wins");
  }
});

test("the proof marks an odd number of ones in the XOR, and an even number in each change", async ({ page }) => {
  await page.goto("/#torus");
  await page.locator("#counts").fill("4 7 8 10 12");
  await page.locator("#fewest").click();
  await expect(page.locator("#answer")).toContainText("No swaps make the second player win.");
  const parities = await page
    .locator("#sum td:last-child")
    .evaluateAll((cells) => cells.map((it) => it.querySelectorAll("mark.one").length % 2));
  expect(parities).toEqual([0, 0, 0, 0, 0, 1]);
});

test("a bad count gets the command's message, which selects it", async ({ page }) => {
  await page.goto("/#torus");
  await page.locator("#counts").fill("8 1 10");
  await expect(page.locator("#counts-fault")).toHaveText(
    moonring("game rig 8 1 10").replace("error: ", "").replaceAll("`", ""),
  );
  await page.locator("#counts-fault button").click();
  await page.keyboard.type("9");
  await expect(page.locator("#surfaces button")).toHaveCount(3);
  await expect(page.locator("#counts")).toHaveValue("8 9 10");
});
