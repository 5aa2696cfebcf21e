// The viewer, in the page that `--html` writes.

import type { Page } from "@playwright/test";
import {
  cell,
  expect,
  HOSTILE,
  hostile,
  openReport,
  PHONE,
  press,
  SPENDTHRIFT,
  source,
  test,
  touch,
  world,
} from "./common.ts";

const TALL = { "tall.txt": ["0.a", ...Array(198).fill("..."), "BBB", "..1"].join("\n") };

/** The step, and the names of the keys in hand. */
const state = (page: Page) => page.locator("#position, #held span").allInnerTexts();
const pitch = async (page: Page) => (await cell(page, 1, 2))[0] - (await cell(page, 1, 1))[0];

test("the slider, the keys and the story step through the soft-lock and the route", async ({ page }) => {
  await openReport(page, SPENDTHRIFT);
  await expect(page.locator("#findings")).toContainText("soft-lock: the goal is lost at step 13");
  expect(await state(page)).toEqual(["step 0 of 13"]);
  await press(page, "R R R R");
  expect(await state(page)).toEqual(["step 4 of 13", "small"]);
  await expect(page.locator(".walker")).toHaveAttribute("style", "transform: translate(138px, 42px);");
  await expect(page.locator("[data-key].used")).toHaveAttribute("transform", "translate(138 42)");
  await press(page, "L");
  expect(await state(page)).toEqual(["step 3 of 13"]);
  await press(page, "D D");
  expect(await state(page)).toEqual(["step 13 of 13"]);

  await page.getByRole("button", { name: "route", exact: true }).click();
  await page.locator("#slider").click();
  await press(page, "R");
  expect((await state(page))[0]).toBe("step 28 of 54");
  await expect(page.locator("#story button").first()).toHaveText("1picks up key smallstep 4 · row 2, column 6");
  await page.locator("#story button").first().click();
  expect(await state(page)).toEqual(["step 4 of 54", "small"]);
});

test("Space presses a button, and elsewhere plays and pauses at the speed that is chosen", async ({ page }) => {
  await page.clock.install();
  await openReport(page, SPENDTHRIFT);
  await page.clock.pauseAt(Date.now() + 3_600_000);
  await page.getByRole("button", { name: "route", exact: true }).click();
  await page.locator("#sheet").press("Space");
  await page.clock.runFor(1100);
  await page.locator("#speed").press("Space");
  await page.clock.runFor(1000);
  await page.locator("#sheet").press("Space");
  await page.clock.runFor(1000);
  expect(await page.locator("#position, #play, #speed").allInnerTexts()).toEqual(["Play", "2×", "step 18 of 54"]);
});

test("an unsolvable, tall level can be zoomed at a cell, dragged, and moved by keys", async ({ page }) => {
  await openReport(page, TALL);
  await expect(page.locator("#verdict")).toContainText("unsolvable");
  const [whole, aim] = [await pitch(page), await cell(page, 100, 2)];
  await page.mouse.move(...aim);
  for (let turn = 0; turn < 30; turn++) await page.mouse.wheel(0, -200);
  await expect.poll(() => pitch(page)).toBeCloseTo(120, 0);
  expect(Math.abs((await cell(page, 100, 2))[1] - aim[1])).toBeLessThan(60);
  await expect(page.locator(".ruler").last()).toContainText("100");

  const before = await cell(page, 100, 2);
  await page.mouse.down();
  await page.mouse.move(aim[0], aim[1] - 100);
  await page.mouse.up();
  await press(page, "Shift+ArrowDown");
  expect((await cell(page, 100, 2))[1]).toBeCloseTo(before[1] - 180, -1);
  await press(page, "0");
  expect(await pitch(page)).toBeCloseTo(whole);
});

test("the keyboard zooms by degrees, and moves the map sideways", async ({ page }) => {
  await openReport(page, SPENDTHRIFT);
  const whole = await pitch(page);
  await press(page, "+ + -");
  expect(await pitch(page)).toBeCloseTo(whole * 1.5);
  const [x] = await cell(page, 1, 1);
  await press(page, "Shift+ArrowRight");
  expect((await cell(page, 1, 1))[0]).toBeCloseTo(x - 80, 1);
});

test("a finding rings its place and brings it into view", async ({ page }) => {
  await openReport(page, TALL);
  await page.getByRole("button", { name: /door B at row 200, column 1 stays shut/ }).click();
  expect(await pitch(page)).toBeCloseTo(24, 1);
  await expect(page.locator(".ring")).toBeInViewport();
  const ring = await page.locator(".ring").boundingBox();
  expect((ring?.y ?? 0) + (ring?.height ?? 0) / 2).toBeCloseTo((await cell(page, 200, 1))[1], 0);
  await page.mouse.move(...(await cell(page, 200, 1)));
  await expect(page.locator("#pointed")).toHaveText("row 200, column 1");
});

test("the story stays under the pointer", async ({ page }) => {
  await openReport(page, {
    "long.txt": `0${[..."abcdefghijklmnopqrstuvwxyz"].map((key) => key + key.toUpperCase()).join("")}1`,
  });
  for (const index of [6, 30, 52, 2]) {
    const line = page.locator("#story button").nth(index);
    await line.hover();
    const before = await line.boundingBox();
    await line.click();
    await expect(line).toHaveAttribute("aria-current", "step");
    expect(await line.boundingBox()).toEqual(before);
  }
});

test("terms are explained, and no backtick shows", async ({ page }) => {
  await openReport(page, {
    "dungeon.txt": source("examples/levels/dungeon.txt"),
    "dungeon.toml": source("examples/legends/dungeon.toml"),
  });
  await expect(page.locator("#facts li", { hasText: "spheres" })).toContainText("come within reach");
  await expect(page.locator("#key")).toContainText("A spent key is used up");
  await expect(page.locator("#story code").first()).toBeVisible();
  expect(await page.locator("main").textContent()).not.toContain("`");
});

test("a large graph has regions, and names that can be read and told apart", async ({ page }) => {
  await openReport(page, world());
  await expect(page.locator("#overlay .region")).toHaveCount(6);
  await page.locator("#find").fill("Tower/The long hall of the old king, part 17");
  await press(page, "Enter");
  const room = page.locator("#drawing g:has(> title)", { hasText: "Tower/The long hall of the old king, part 17" });
  await expect(room).toBeInViewport();
  expect((await room.locator("text").allTextContents()).join(" ")).toBe("The long hall of the old king, part 17");
  await page.locator("#sheet").focus();
  for (let turn = 0; turn < 6; turn++) {
    const heights = await page
      .locator("#drawing .name text, #overlay text")
      .evaluateAll((texts) => texts.map((text) => text.getBoundingClientRect().height).filter(Boolean));
    expect(heights.length).toBeGreaterThan(0);
    expect(Math.min(...heights)).toBeGreaterThanOrEqual(10);
    await press(page, "-");
  }
});

test("Find says when nothing matches, and finds a name as the findings shorten it", async ({ page }) => {
  const long = "Tallon Overworld/The flooded passage beneath the old frigate/Door to the cargo lift";
  await openReport(page, { "a.dot": `digraph { start -> exit; start -> "${long}" }` });
  await page.locator("#find").fill("Nowhere");
  await press(page, "Enter");
  await expect(page.locator("#pointed")).toHaveText("No room or region matches “Nowhere”");
  const shortened = await page.locator("#findings code", { hasText: "Tallon" }).first().innerText();
  expect(shortened).not.toBe(long);
  await page.locator("#find").fill(shortened);
  await press(page, "Enter");
  await expect(page.locator(".ring")).toHaveCount(1);
  await expect(page.locator("#pointed")).toBeHidden();
});

test("zooming keeps the walker in sight, and the view stays with the one that is chosen", async ({ page }) => {
  const rows = ["0....a", ...Array(60).fill("######"), "0....b"].map((row) => row.padEnd(60, "#"));
  await openReport(page, { "two.txt": rows.join("\n"), "two.toml": 'goal = "keys"' });
  const walkers = page.locator(".walker");
  for (let turn = 0; turn < 5; turn++) await page.locator("#zoom-in").click();
  await expect(walkers.first()).toBeInViewport();
  for (const chosen of [0, 1]) {
    await page.locator("#follow").click();
    await expect(page.locator("#follow")).toHaveText(`Follow ${chosen}`);
    for (const key of ["Home", "R R R", "+", "End"]) {
      await press(page, key);
      await expect(walkers.nth(chosen)).toBeInViewport();
      await expect(walkers.nth(1 - chosen)).not.toBeInViewport();
    }
  }
});

test("the door that wastes a key stands out, where other opened doors fade", async ({ page }) => {
  await openReport(page, SPENDTHRIFT);
  await page.locator('#findings button[name="soft-lock"]').click();
  await expect(page.locator("#board .wasted")).toHaveCSS("opacity", "1");
  await expect(page.locator("#board .wasted")).toHaveCSS("filter", /drop-shadow/);
  await page.getByRole("button", { name: "route", exact: true }).click();
  await press(page, "End");
  await expect(page.locator("#board .wasted")).toHaveCount(0);
  await expect(page.locator("[data-door].used").first()).toHaveCSS("opacity", "0.4");
});

test("the flags and the conditions follow the walk", async ({ page }) => {
  const rooms = [
    { name: "hall", start: true },
    { name: "pit", holds: { bomb: 2 }, toggles: ["blue"] },
    { name: "yard", holds: { prize: 1 } },
  ];
  const passages = [
    { from: "hall", to: "pit", one_way: true, when: "blue" },
    { from: "hall", to: "yard", one_way: true, when: "2 bomb and not blue" },
  ];
  await openReport(page, {
    "a.json": JSON.stringify({ version: 2, warp: true, win: "prize", flags: { blue: { on: true } }, rooms, passages }),
  });
  const [truths, no] = [page.locator("#flags output, #conditions output"), "does not hold"];
  await expect(truths).toHaveText(["on", no, no, "holds"]);
  await expect(page.locator("[data-when].used title")).toHaveText(["only while blue"]);
  await press(page, "R");
  expect(await state(page)).toEqual(["step 1 of 3", "bomb × 2"]);
  await expect(truths).toHaveText(["off", no, "holds", no]);
  await press(page, "End");
  await expect(truths).toHaveText(["off", "holds", "holds", no]);
});

test("names stay text", async ({ page }) => {
  await openReport(page, { "a.json": hostile() });
  await press(page, "R");
  expect((await state(page)).slice(1).sort()).toEqual(HOSTILE.toSorted());
  await expect(page.locator("#story")).toContainText(HOSTILE[0]);
  await expect(page.locator("script, img")).toHaveCount(2);
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a tap makes one step, the story changes a map that is in sight, and a pinch zooms", async ({ page }) => {
    await openReport(page, SPENDTHRIFT);
    await page.locator("#forward").tap();
    await page.locator("#forward").tap();
    await page.locator("#back").tap();
    expect(await state(page)).toEqual(["step 1 of 13"]);
    await page.locator("#facts").scrollIntoViewIfNeeded();
    await page.locator("#story button").last().tap();
    expect(await state(page)).toEqual(["step 13 of 13"]);
    await expect(page.locator("#sheet")).toBeInViewport({ ratio: 0.99 });

    const [whole, [x, y]] = [await pitch(page), await cell(page, 4, 11)];
    await touch(
      page,
      [
        [x - 30, y],
        [x + 30, y],
      ],
      [
        [x - 60, y],
        [x + 60, y],
      ],
    );
    expect(await pitch(page)).toBeCloseTo(whole * 2, 0);
  });
});
