// What the tests share. Any of them fails on a script's error, a dialog, or a request to another host.

import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { deflateSync } from "node:zlib";
import { test as base, expect, type Page } from "@playwright/test";

export { expect };

export const PHONE = { viewport: { width: 390, height: 760 }, hasTouch: true, isMobile: true };
export const SIDEWAYS = { ...PHONE, viewport: { width: 844, height: 390 } };
/** Marks the tests that are run in Firefox too. */
export const MAIN = { tag: "@main" };

export const test = base.extend({
  context: async ({ context, baseURL }, use) => {
    const alarms: string[] = [];
    context.on("weberror", (error) => alarms.push(`${error.error().stack}`));
    context.on("console", (message) => message.type() === "error" && alarms.push(message.text()));
    context.on("dialog", (dialog) => alarms.push(dialog.message()) && dialog.dismiss());
    context.on("request", (request) => {
      if (!["file:", "data:", "blob:", `${baseURL}`].some((own) => request.url().startsWith(own)))
        alarms.push(request.url());
    });
    await use(context);
    expect(alarms).toEqual([]);
  },
});

export type Files = Record<string, string | Buffer>;

export function source(path: string): string {
  return readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");
}

export const SPENDTHRIFT = {
  "level.txt": source("examples/levels/spendthrift.txt"),
  "level.toml": source("examples/legends/small-keys.toml"),
};

export const ROOM = { "room.txt": "#######\n#0....#\n#.....#\n#....1#\n#######\n" };

/** The shortest tour of so many keys on an open floor is out of reach, so its audit goes on until it is stopped. */
export function coins(): Record<string, string> {
  const glyph = (index: number) => (index === 0 ? "0" : (index * index * 7 + index * 13) % 41 === 0 ? "a" : ".");
  const rows = Array.from({ length: 60 }, (_, row) =>
    Array.from({ length: 60 }, (_, column) => glyph(row * 60 + column)).join(""),
  );
  return { "coins.txt": rows.join("\n"), "coins.toml": 'goal = "every-key"' };
}

/** What the command prints, in a folder with these files. */
export function moonring(words: string, files: Files = {}): string {
  for (const [name, text] of Object.entries(files)) writeFileSync(test.info().outputPath(name), text);
  const options = { cwd: test.info().outputPath(), encoding: "utf8", maxBuffer: 1 << 28 } as const;
  const { stdout, stderr, error } = spawnSync(`${process.env.MOONRING}`, words.split(" "), options);
  if (error) throw error;
  return stdout + stderr;
}

/** Has the command audit the first file, with the second as its legend. */
export function audit(files: Files, flags = ""): string {
  const [level, legend] = Object.keys(files);
  return moonring(`maze audit ${level}${legend ? ` --legend ${legend}` : ""} --all-soft-locks${flags}`, files);
}

/** The first line of the command's audit, as the page words it. */
export function verdictOf(files: Files): string {
  const [line] = audit(files).split("\n");
  return line.replace(/^[^:]*: /, "").replaceAll("`", "");
}

/** Opens the page that `--html` writes. */
export async function openReport(page: Page, files: Files): Promise<void> {
  audit(files, " --html page.html");
  await page.goto(pathToFileURL(test.info().outputPath("page.html")).href);
}

export async function settled(page: Page): Promise<void> {
  await expect(page.locator("#maze-page")).toHaveAttribute("aria-busy", "false");
}

export async function pick(page: Page, files: Files): Promise<void> {
  const all = Object.entries(files).map(([name, text]) => ({ name, mimeType: "", buffer: Buffer.from(text) }));
  await page.locator("#picker").setInputFiles(all);
  await expect(page).toHaveTitle(`${all[0].name} · moonring playground`);
}

/** A name with a `/` is what a file of a dropped folder gets. */
export async function drop(page: Page, files: Record<string, string>): Promise<void> {
  await page.evaluate((files) => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of Object.entries(files)) dataTransfer.items.add(new File([text], name));
    const event = new Event("drop", { bubbles: true, cancelable: true });
    document.body.dispatchEvent(Object.assign(event, { dataTransfer }));
  }, files);
}

export async function choose(page: Page, menu: string, item: string): Promise<void> {
  await page.locator(menu).click();
  await page.getByRole("menuitem", { name: item }).click();
}

export async function save(page: Page, what: string): Promise<{ name: string; text: string; path: string }> {
  const [download] = await Promise.all([page.waitForEvent("download"), choose(page, "#save", what)]);
  const path = test.info().outputPath("saved", download.suggestedFilename());
  await download.saveAs(path);
  return { name: download.suggestedFilename(), text: readFileSync(path, "utf8"), path };
}

export function link(project: unknown): string {
  return `/#level1=${deflateSync(JSON.stringify(project)).toString("base64url")}`;
}

export async function openPlayground(page: Page, files?: Files): Promise<void> {
  await page.goto("/");
  if (files) await pick(page, files);
  await settled(page);
}

export async function useTool(page: Page, name: string): Promise<void> {
  await page.locator("#tools button", { hasText: name }).click();
}

/** Where a cell is on the screen. It is counted from 1. */
export function cell(page: Page, row: number, column: number): Promise<[number, number]> {
  return page.locator("#board").evaluate(
    (board: SVGSVGElement, at) => {
      const { x, y } = new DOMPoint(at[1] * 24 - 6, at[0] * 24 - 6).matrixTransform(board.getScreenCTM() ?? undefined);
      return [x, y] as [number, number];
    },
    [row, column],
  );
}

export async function paint(page: Page, tool: string, row: number, column: number): Promise<void> {
  await useTool(page, tool);
  await page.mouse.click(...(await cell(page, row, column)));
  await settled(page);
}

export async function press(page: Page, keys: string): Promise<void> {
  for (const key of keys.split(" "))
    await page.keyboard.press({ U: "ArrowUp", D: "ArrowDown", L: "ArrowLeft", R: "ArrowRight" }[key] ?? key);
}

/** Moves some fingers through some points, and lifts them. */
export async function touch(page: Page, ...moments: [number, number][][]): Promise<void> {
  const session = await page.context().newCDPSession(page);
  let down = 0;
  for (const fingers of [...moments, []]) {
    const type = fingers.length > down ? "touchStart" : fingers.length > 0 ? "touchMove" : "touchEnd";
    await session.send("Input.dispatchTouchEvent", { type, touchPoints: fingers.map(([x, y], id) => ({ x, y, id })) });
    down = fingers.length;
  }
}

/** A graph of 300 rooms in 6 regions, whose long names differ only at their ends. */
export function world(): Files {
  const regions = ["Caves", "Forest", "Tower", "Lake", "Ruins", "Mines"];
  const rooms = regions.flatMap((region) =>
    Array.from({ length: 50 }, (_, room) => ({
      name: `${region}/The long hall of the old king, part ${room}`,
      region,
    })),
  );
  const passages = rooms.slice(1).map(({ name }, index) => {
    const back = (index + 1) % 50 >= 7 ? 7 : 1;
    return { from: rooms[index + 1 - back].name, to: name, ...(index === 149 && { needs: { lamp: 1 } }) };
  });
  Object.assign(rooms[0], { start: true });
  Object.assign(rooms[80], { holds: { lamp: 1 } });
  Object.assign(rooms[299], { exit: true });
  return { "world.json": JSON.stringify({ version: 2, rooms, passages }) };
}

export const HOSTILE = ["</script><script>alert(1)</script>", "<img src=x onerror=alert(2)>", "<script>"];

export function hostile(): string {
  const all = Object.fromEntries(HOSTILE.map((name) => [name, 1]));
  const rooms = [
    { name: HOSTILE[0], start: true, region: HOSTILE[1] },
    { name: HOSTILE[1], holds: all },
    { name: "out", exit: true },
    { name: HOSTILE[2] },
  ];
  const passages = [
    { from: HOSTILE[0], to: HOSTILE[1] },
    { from: HOSTILE[1], to: "out", needs: all },
    { from: HOSTILE[1], to: HOSTILE[2], one_way: true },
  ];
  return JSON.stringify({ version: 2, keys: { [`${HOSTILE[1]}!`]: { spent: true } }, rooms, passages });
}
