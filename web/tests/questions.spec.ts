// A level with an assumption is amber, and its questions lead to an answer that the command agrees with.

import {
  audit,
  expect,
  type Files,
  MAIN,
  openPlayground,
  paint,
  pick,
  press,
  settled,
  source,
  test,
  useTool,
  verdictOf,
} from "./common.ts";

const AMBER = "rgb(154, 103, 0)";
const GREEN = "rgb(26, 127, 75)";

/** The layer `Roof` is over two cells of the only way. */
const ROOFED = {
  "roofed.tmx": `<map orientation="orthogonal" width="4" height="1" tilewidth="8" tileheight="8">
<tileset firstgid="1" name="t" tilewidth="8" tileheight="8" tilecount="3" columns="3">
<tile id="0" type="Start"/><tile id="1" type="Exit"/></tileset>
<layer name="Floor" width="4" height="1"><data encoding="csv">1,0,0,2</data></layer>
<layer name="Roof" width="4" height="1"><data encoding="csv">0,3,3,0</data></layer></map>`,
};

test("a question marks its cells, and its answer can be changed", MAIN, async ({ page }) => {
  await openPlayground(page, ROOFED);
  const lead = page.locator("#verdict b").first();
  await expect(lead).toHaveText("unconfirmed");
  await expect(lead).toHaveCSS("color", AMBER);
  const question = page.locator(".question", { hasText: "Roof" });
  await question.getByRole("button", { name: "show 2 cells" }).click();
  const marks = await page.locator("#asked path").evaluate((path: SVGPathElement) => {
    const { x, width } = path.getBBox();
    return { x, width };
  });
  expect(marks).toEqual({ x: 6 + 24, width: 2 * 24 });

  await question.getByRole("button", { name: "Other" }).click();
  await page.getByRole("menuitem", { name: "wall" }).click();
  await expect(lead).toHaveText("unsolvable");
  await page.reload();
  await page.getByRole("button", { name: "Change" }).click();
  await expect(page.locator("#legend")).toHaveValue("");
  await question.getByRole("button", { name: "ignore" }).click();
  await expect(lead).toHaveText("sound");
  await expect(lead).toHaveCSS("color", GREEN);
});

test("neither a walk nor a copy of an unconfirmed level is green", async ({ page }) => {
  await openPlayground(page, ROOFED);
  await useTool(page, "Walk");
  await press(page, "R R R");
  await expect(page.locator("#verdict")).toHaveText("unconfirmed: won in 3 steps");
  await expect(page.locator("#verdict .good")).toHaveCount(0);
  await useTool(page, "Wall");
  await page.locator("#copy").click();
  await expect(page).toHaveTitle(/roofed.txt/);
  await expect(page.locator("#verdict")).toHaveText(/^unconfirmed/);
  await page.getByRole("button", { name: "checked" }).click();
  await expect(page.locator("#verdict")).toHaveText(/^sound/);
});

test("the first answer to each question settles a level, as the command then agrees", async ({ page }) => {
  await openPlayground(page);
  const cases = ["ledge.tmx", "plain-door.tmx", "small-key.tmx", "spawner.tmx", "two-doors.tmx"];
  const levels: Files[] = [
    ...cases.map((name) => ({ [name]: source(`crates/level/tests/level/format/cases/${name}`) })),
    { "odd.dot": 'graph { start -- a [label="ladder*"]; a [label="bat"]; a -- exit [when="not dark"] }' },
    { "glyph.txt": "0?1", "glyph.toml": '[glyphs]\n"?" = "guess"' },
    { "keys.txt": "0.aB" },
  ];
  for (const level of levels) {
    await pick(page, level);
    await settled(page);
    const answers = page.locator("#assumptions .answers > button");
    const [name] = Object.keys(level);
    await expect(page.locator("#verdict"), name).toHaveText(/^unconfirmed/);
    for (let given = 0; (await answers.count()) > 0; given++) {
      expect(given, name).toBeLessThan(8);
      await answers.first().click();
      await settled(page);
    }
    const files = { [name]: level[name], "settled.toml": await page.locator("#legend").inputValue() };
    await expect(page.locator("#verdict"), name).toHaveText(verdictOf(files));
    await expect(page.locator("#assumed"), name).toBeHidden();
    expect(JSON.parse(audit(files, " --json")).verdict, name).not.toBe("unconfirmed");
  }
});

test("the legend holds the start and the exit, whether typed or clicked", MAIN, async ({ page }) => {
  const map = { "arena.map": "type octile\nheight 2\nwidth 3\nmap\n.@.\n...\n" };
  await openPlayground(page, map);
  await expect(page.locator("#verdict")).toContainText("a MovingAI map has no ends");
  await page.locator("#start").pressSequentially("1, 1");
  await press(page, "Enter");
  await settled(page);
  await paint(page, "Exit", 1, 3);
  await expect(page.locator("#verdict")).toContainText("sound: solvable in 4 steps");
  await expect(page.locator("#exit")).toHaveValue("1, 3");
  const legend = await page.locator("#legend").inputValue();
  await expect(page.locator("#verdict")).toHaveText(verdictOf({ ...map, "arena.toml": legend }));
});

test("the legend holds that the levels of a project are one world", async ({ page }) => {
  const names = ["world.ldtk", "world.toml"];
  const files = Object.fromEntries(names.map((name) => [name, source(`tests/release/files/${name}`)]));
  await openPlayground(page, files);
  await expect(page.locator("#level-field")).toBeVisible();
  await page.locator("#world").check();
  await expect(page.locator("#level-field")).toBeHidden();
  await expect(page.locator("#verdict")).toContainText("solvable in 4 steps");
  const legend = await page.locator("#legend").inputValue();
  await expect(page.locator("#verdict")).toHaveText(verdictOf({ ...files, "world.toml": legend }));
});
