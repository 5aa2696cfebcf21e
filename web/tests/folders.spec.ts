// Which files make up the open level, after each sort of drop.

import { mkdirSync, writeFileSync } from "node:fs";
import { drop, expect, MAIN, openPlayground, ROOM, settled, test } from "./common.ts";

/** A start, a door to a closet, a key, a door and the exit. With spent keys the closet is a trap. */
const MAP = `<map orientation="orthogonal" width="6" height="1" tilewidth="8" tileheight="8">
<tileset firstgid="1" source="stone.tsx"/>
<layer name="Ground" width="6" height="1"><data encoding="csv">0,4,1,3,4,2</data></layer></map>`;
const TILESET = `<tileset name="stone" tilewidth="8" tileheight="8" tilecount="4" columns="4">
<tile id="0" type="Start"/><tile id="1" type="Exit"/><tile id="2" type="KeyRed"/><tile id="3" type="DoorRed"/></tileset>`;
const SPENT = '[keys]\n"*" = { spent = true }\n';
const KEPT = '[keys]\n"*" = { spent = false }\n';
const FOLDER = { "game/keep.tmx": MAP, "game/stone.tsx": TILESET, "game/keep.toml": SPENT };

test("a real folder is opened, and its level keeps its legend when a newer copy comes alone", async ({ page }) => {
  await openPlayground(page);
  mkdirSync(test.info().outputPath("game"));
  for (const [name, text] of Object.entries(FOLDER)) writeFileSync(test.info().outputPath(name), text);
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [test.info().outputPath("game")], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"] as const) {
    await session.send("Input.dispatchDragEvent", { type, x: 700, y: 400, data });
  }
  await expect(page.locator("#verdict")).toContainText("flawed: solvable in 3 steps");
  await drop(page, { "keep.tmx": MAP.replace("0,4,1,3,4,2", "4,1,3,0,4,2") });
  await expect(page.locator("#verdict")).toContainText("flawed: solvable in 4 steps");
  await expect(page.locator("#legend")).toHaveValue(SPENT);
});

test("a newer tileset takes the place of the folder's", MAIN, async ({ page }) => {
  await openPlayground(page);
  await drop(page, FOLDER);
  await expect(page.locator("#verdict")).toContainText("flawed: solvable in 3 steps");
  await drop(page, { "stone.tsx": TILESET.replace("DoorRed", "Wall") });
  await expect(page.locator("#verdict")).toContainText("unsolvable");
  await expect(page.locator("#others")).toHaveText("With game/stone.tsx");
});

test("each level of a folder has its own legend, and a Cargo.toml is none", MAIN, async ({ page }) => {
  await openPlayground(page);
  const more = { "game/tower.tmx": MAP, "game/tower.toml": KEPT, "game/yard.tmx": MAP };
  await drop(page, { "game/Cargo.toml": '[package]\nname = "game"\n', ...FOLDER, ...more });
  await expect(page).toHaveTitle(/keep.tmx/);
  const levels = [
    { name: "tower", legend: KEPT, verdict: /^sound/ },
    { name: "yard", legend: "", verdict: /^unconfirmed/ },
    { name: "keep", legend: SPENT, verdict: /^flawed/ },
  ];
  for (const { name, legend, verdict } of levels) {
    await page.locator("#file").selectOption(`game/${name}.tmx`);
    await expect(page.locator("#legend")).toHaveValue(legend);
    await expect(page.locator("#verdict")).toHaveText(verdict);
  }
});

test("a legend and a tileset that come before their map wait for it", MAIN, async ({ page }) => {
  await openPlayground(page, { "first.txt": "0.1", "first.toml": "warp = true\n" });
  await drop(page, { "keep.toml": SPENT });
  await drop(page, { "stone.tsx": TILESET });
  await drop(page, { "keep.tmx": MAP });
  await expect(page).toHaveTitle(/keep.tmx/);
  await expect(page.locator("#verdict")).toContainText("flawed: solvable in 3 steps");
  await page.locator("#levels").click();
  await page.getByRole("button", { name: "first.txt" }).click();
  await expect(page.locator("#legend")).toHaveValue("warp = true\n");
});

test("a lone image replaces nothing", async ({ page }) => {
  await openPlayground(page, ROOM);
  const buffer = Buffer.from("89504e470d0a1a0a0000000d49484452", "hex");
  await page.locator("#picker").setInputFiles({ name: "tiles.png", mimeType: "image/png", buffer });
  await expect(page.locator("#notice")).toContainText("tiles.png is no level");
  await expect(page.locator("#text")).toHaveValue(ROOM["room.txt"]);
});

test("a level is picked from a Sokoban collection, by its ending or with its legend", MAIN, async ({ page }) => {
  const collection = "; First\n\n#####\n#@$.#\n#####\n\n; Second\n\n######\n#@ $.#\n######\n";
  await openPlayground(page, { "set.xsb": collection });
  await expect(page.locator("#verdict")).toContainText("sound: solvable in 1 step");
  await expect(page.locator("#level option")).toHaveText(["First", "Second"]);
  await page.locator("#level").selectOption("Second");
  await expect(page.locator("#verdict")).toContainText("sound: solvable in 2 steps");

  await drop(page, { "set.txt": collection });
  await expect(page).toHaveTitle(/set.txt/);
  await page.getByRole("button", { name: "Read as Sokoban" }).click();
  await settled(page);
  await expect(page.locator("#level option")).toHaveText(["First", "Second"]);
});
