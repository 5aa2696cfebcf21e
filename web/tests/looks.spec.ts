// Each page at each size and in both themes. The screenshots go to `web/screenshots`, to be looked at.

import type { Page } from "@playwright/test";
import {
  expect,
  openPlayground,
  openReport,
  PHONE,
  press,
  SIDEWAYS,
  SPENDTHRIFT,
  source,
  test,
  useTool,
  world,
} from "./common.ts";

const PAGES: Record<string, (page: Page) => Promise<unknown>> = {
  async editor(page) {
    await openPlayground(page);
    await useTool(page, "Key");
    await page.getByRole("button", { name: "Apply" }).first().waitFor();
  },
  async walk(page) {
    await openPlayground(page, SPENDTHRIFT);
    await useTool(page, "Walk");
    await press(page, "R R R R L L L L D D R R D");
    await page.getByText("that step lost the level").waitFor();
  },
  questions: (page) => openPlayground(page, { "crypt.tmx": source("examples/formats/crypt.tmx") }),
  fault: (page) => openPlayground(page, { "typo.txt": "0..\n.?1" }),
  async torus(page) {
    await page.goto("/#torus");
    await page.locator("#fewest").click();
    await expect(page.locator("#surfaces img:visible")).toHaveCount(4);
    await page.evaluate(() => scrollTo(0, 0));
  },
  report: (page) => openReport(page, SPENDTHRIFT),
  graph: (page) => openReport(page, { "castle.dot": source("examples/formats/castle.dot") }),
  world: (page) => openReport(page, world()),
};

for (const [width, device] of Object.entries({ desktop: {}, phone: PHONE, sideways: SIDEWAYS })) {
  for (const colorScheme of width === "sideways" ? (["light"] as const) : (["light", "dark"] as const)) {
    test.describe(`${width}, ${colorScheme}`, () => {
      test.use({ ...device, colorScheme });

      for (const [name, open] of Object.entries(PAGES)) {
        test(`${name} fits the screen and follows the theme`, async ({ page }) => {
          await open(page);
          await page.screenshot({ path: `screenshots/${name}-${width}-${colorScheme}.png` });
          expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(page.viewportSize()?.width);
          const ground = { light: "rgb(243, 240, 232)", dark: "rgb(20, 24, 38)" }[colorScheme];
          await expect(page.locator("body")).toHaveCSS("background-color", ground);
          await expect(page.locator(name === "torus" ? "#counts" : "#sheet")).toBeInViewport({ ratio: 0.99 });
        });
      }
    });
  }
}
