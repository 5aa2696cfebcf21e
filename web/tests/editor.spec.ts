// Painting, fixing and walking a level in the playground.

import {
  audit,
  cell,
  coins,
  expect,
  MAIN,
  openPlayground,
  PHONE,
  pick,
  press,
  ROOM,
  SPENDTHRIFT,
  settled,
  source,
  test,
  touch,
  useTool,
} from "./common.ts";

test("it opens on a soft-lock, says what the command says, and one click mends it", MAIN, async ({ page }) => {
  await openPlayground(page);
  const files = { "keep.txt": source("web/examples/keep.txt"), "keep.toml": source("web/examples/keep.toml") };
  await expect(page.locator("#verdict")).toHaveText(audit(files).split("\n")[0].replace("keep.txt: ", ""));
  await expect(page.locator("#verdict")).toContainText("with a soft-lock");
  await expect(page.locator("#drawing .fatal")).toHaveCount(JSON.parse(audit(files, " --json")).fatal_steps.length);
  await expect(page.locator("#walks [aria-pressed=true]")).toHaveText("route");

  await page.getByRole("button", { name: "Apply" }).first().click();
  await expect(page.locator("#verdict")).toContainText("sound");
  await expect(page.locator("#legend")).toHaveValue(files["keep.toml"]);
  const text = await page.locator("#text").inputValue();
  expect([...text].filter((glyph, index) => glyph !== files["keep.txt"][index])).toHaveLength(1);
});

test("the mouse paints each sort of thing, and a stroke is undone at once", MAIN, async ({ page }) => {
  await openPlayground(page, ROOM);
  await useTool(page, "Wall");
  await page.mouse.move(...(await cell(page, 2, 4)));
  await page.mouse.down();
  await page.mouse.move(...(await cell(page, 4, 4)));
  await page.mouse.up();
  await expect(page.locator("#verdict")).toContainText("unsolvable");
  await press(page, "Control+z");
  await expect(page.locator("#text")).toHaveValue(ROOM["room.txt"]);
  await press(page, "Control+y");

  const things = { Door: [3, 4], Key: [4, 2], Ledge: [3, 2], Switch: [2, 5], Gate: [4, 5], Start: [2, 3] };
  for (const [tool, [row, column]] of Object.entries(things)) {
    await useTool(page, tool);
    if (tool === "Key") await page.locator("#spent").check();
    await page.mouse.click(...(await cell(page, row, column)));
  }
  await expect(page.locator("#text")).toHaveValue("#######\n#.0#~.#\n#v.S..#\n#s.#*1#\n#######\n");
  await expect(page.locator("#legend")).toHaveValue(
    '[glyphs]\nS = "door small"\ns = "key small"\nv = "one-way down"\n"~" = "toggles crystal"\n"*" = "when crystal"\n\n[keys]\nsmall = { spent = true }\n',
  );
  await expect(page.locator("#verdict")).toContainText("sound: solvable in 9 steps");
});

test("the keyboard paints, and a level without its exit can be painted whole again", MAIN, async ({ page }) => {
  await openPlayground(page, ROOM);
  await press(page, "w D D D R R R R R Space");
  await expect(page.locator("#verdict")).toContainText("unsolvable: the level has no exit");
  await expect(page.locator("#sheet")).toHaveClass(/painting/);
  await press(page, "Delete e U Enter");
  await expect(page.locator("#text")).toHaveValue("#######\n#0....#\n#....1#\n#.....#\n#######\n");
  await expect(page.locator("#verdict")).toContainText("solvable in 5 steps");
});

test("a level keeps its walls, its size line and its legend's comments when it grows", async ({ page }) => {
  const legend = 'glyphs = { "🧱" = "wall" }\n';
  await openPlayground(page, { "a.txt": "3 4\n🧱🧱🧱🧱\n🧱01🧱\n🧱🧱🧱🧱\n0 0\n", "a.toml": legend });
  await useTool(page, "Wall");
  await page.locator("#columns").fill("5");
  await press(page, "Enter");
  await expect(page.locator("#text")).toHaveValue("3 5\n🧱🧱🧱🧱🧱\n🧱01.🧱\n🧱🧱🧱🧱🧱\n0 0\n");
  await page.locator("#legend").fill(`# mine\n[glyphs] # all\n"🧱" = "wall" # bricks\n`);
  await settled(page);
  await useTool(page, "Key");
  await page.mouse.click(...(await cell(page, 2, 4)));
  await expect(page.locator("#legend")).toHaveValue(
    `# mine\n[glyphs] # all\n"🧱" = "wall" # bricks\ns = "key small"\n`,
  );

  await page.locator("#legend").fill(legend);
  await page.locator("#kind").fill("red");
  await page.mouse.click(...(await cell(page, 2, 4)));
  await expect(page.locator("#findings")).toContainText("unreachable key red at row 2, column 4");
});

test("bad text shows the command's message, at its place", async ({ page }) => {
  await openPlayground(page, ROOM);
  const bad = "0.1\n.?.\n";
  await page.locator("#text").fill(bad);
  const message = audit({ "room.txt": bad }).replace("error: ", "").replaceAll("`", "").trim();
  await expect(page.locator("#text-fault")).toHaveText(message);
  await expect(page.locator("#text-marks mark")).toHaveText("?");
  await page.locator("#text-fault button").click();
  await page.keyboard.type("#");
  await expect(page.locator("#verdict")).toContainText("sound");

  await page.locator("#legend").fill('[glyphs]\nx = "wal"');
  await expect(page.locator("#legend-fault")).toContainText(/^legend: line 2, column 5: .*did you mean wall/);
  await expect(page.locator("#text-fault")).toBeHidden();
});

test("walking counts the steps left, and warns of the step that loses", MAIN, async ({ page }) => {
  await openPlayground(page, SPENDTHRIFT);
  await useTool(page, "Walk");
  const verdict = page.locator("#verdict");
  await expect(verdict).toHaveText("54 steps left, after 0.");
  await press(page, "U");
  await expect(page.locator("#notice")).toContainText("wall");
  await press(page, "R R R R L L L L D D R R");
  await expect(verdict).toHaveText("42 steps left, after 12. Careful: a step from here loses.");
  await expect(page.locator("#pad .loses")).toHaveText("↓");
  await expect(page.locator("#held span")).toHaveText("small");
  await press(page, "D");
  await expect(verdict).toContainText("that step lost the level");
  await press(page, "D");
  await expect(verdict).toContainText("lost at step 13");
  await press(page, `Backspace Backspace ${[...JSON.parse(audit(SPENDTHRIFT, " --json")).route.slice(12)].join(" ")}`);
  await expect(verdict).toHaveText("won in 54 steps");
  await useTool(page, "Look");
  await expect(verdict).toContainText("flawed");
});

test("a graph is walked by its rooms, and mended in a copy", async ({ page }) => {
  await openPlayground(page, { "pit.dot": "digraph { start -> exit; start -> pit }" });
  await useTool(page, "Walk");
  await page.locator("#pad .loses", { hasText: "pit" }).click();
  await expect(page.locator("#verdict")).toContainText("that step lost the level");
  await useTool(page, "Look");
  await page.getByRole("button", { name: "Apply" }).click();
  await expect(page.locator("#verdict")).toContainText("sound");
  expect(audit({ "pit.json": await page.locator("#text").inputValue() })).toContain("sound");
});

test("long work shows its progress, leaves the page free, and can be stopped or replaced", async ({ page }) => {
  await openPlayground(page, ROOM);
  await pick(page, coins());
  await expect(page.locator("#verdict")).toContainText("solvable in at most");
  await expect(page.locator("#maze-work")).toContainText(/Auditing · .*\d+ s/);
  await press(page, "R");
  await expect(page.locator("#position")).toContainText("step 1 of");
  const workers = page.workers().length;
  await page.getByRole("button", { name: "Stop" }).click();
  await expect(page.locator("#verdict")).toContainText("Stopped");
  await expect.poll(() => page.workers().length).toBe(workers - 1);

  await page.getByRole("button", { name: "Audit again" }).click();
  await expect(page.getByRole("button", { name: "Stop" })).toBeVisible();
  await pick(page, ROOM);
  await expect(page.locator("#verdict")).toContainText("sound: solvable in 6 steps");
  await expect(page.getByRole("button", { name: "Stop" })).toBeHidden();
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("one finger paints, and two leave no mark", async ({ page }) => {
    await openPlayground(page, ROOM);
    await useTool(page, "Wall");
    await touch(page, [await cell(page, 3, 2)], [await cell(page, 3, 4)]);
    const painted = "#######\n#0....#\n####..#\n#....1#\n#######\n";
    await expect(page.locator("#text")).toHaveValue(painted);
    const [one, other] = [await cell(page, 2, 4), await cell(page, 4, 4)];
    await touch(page, [one], [one, other], [one, await cell(page, 5, 4)]);
    await expect(page.locator("#text")).toHaveValue(painted);
    // Chromium can take a tap so soon after a swipe as the end of a fling, and then sends no click.
    await page.locator("#undo").click();
    await expect(page.locator("#text")).toHaveValue(ROOM["room.txt"]);
  });
});
