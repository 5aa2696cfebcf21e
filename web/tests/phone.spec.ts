// The editor on a phone, held either way.

import type { Locator } from "@playwright/test";
import { coins, expect, openPlayground, PHONE, pick, SIDEWAYS, test } from "./common.ts";

function box(locator: Locator): Promise<DOMRect> {
  return locator.evaluate((element) => element.getBoundingClientRect().toJSON());
}

for (const [held, device] of Object.entries({ upright: PHONE, sideways: SIDEWAYS })) {
  test.describe(held, () => {
    test.use(device);

    test("the map is large, and each tool and its choices can be read and are on the screen", async ({ page }) => {
      await openPlayground(page);
      const map = await box(page.locator("#sheet"));
      expect(map.height).toBeGreaterThan(230);
      for (const tool of await page.locator("#tools button").all()) {
        await tool.tap();
        await expect(tool).toHaveCSS("font-size", "12px");
        for (const control of [tool, ...(await page.locator("#choices :is(label, button, .meaning):visible").all())]) {
          await expect(control).toBeInViewport({ ratio: 0.99 });
        }
        await expect(page.locator("#sheet")).toBeInViewport({ ratio: 0.99 });
      }
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(device.viewport.width);
    });

    test("progress keeps off the map, and a long verdict is whole, with its button", async ({ page }) => {
      await openPlayground(page);
      await pick(page, coins());
      await expect(page.locator("#verdict")).toContainText("solvable in at most");
      await expect(page.getByRole("button", { name: "Stop" })).toBeInViewport({ ratio: 0.99 });
      const work = await box(page.locator("#maze-work"));
      const map = await box(page.locator("#sheet"));
      expect(work.top >= map.bottom || work.left >= map.right).toBe(true);
      await page.screenshot({ path: `screenshots/progress-${held}.png` });

      await page.getByRole("button", { name: "Stop" }).tap();
      await expect(page.getByRole("button", { name: "Audit again" })).toBeInViewport({ ratio: 0.99 });
      const hidden = await page.locator("#verdict").evaluate((line) => line.scrollHeight - line.clientHeight);
      expect(hidden).toBe(0);
      await page.screenshot({ path: `screenshots/stopped-${held}.png` });
    });
  });
}
