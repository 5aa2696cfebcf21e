// The levels and the legends that come with the page.

import castle from "../../../examples/formats/castle.dot";
import crypt from "../../../examples/formats/crypt.tmx";
import dungeonLegend from "../../../examples/legends/dungeon.toml";
import generated from "../../../examples/legends/generated.toml";
import sokoban from "../../../examples/legends/sokoban.toml";
import vglc from "../../../examples/legends/vglc.toml";
import dungeon from "../../../examples/levels/dungeon.txt";
import moonrise from "../../../examples/levels/moonrise.txt";
import cellarLegend from "../../examples/cellar.toml";
import cellar from "../../examples/cellar.txt";
import keepLegend from "../../examples/keep.toml";
import keep from "../../examples/keep.txt";
import type { Project } from "./project.ts";

function example(name: string, text: string, legend = ""): Project {
  return { name, text, legend, others: [] };
}

const room = ["#############", "#0..........#", ...Array(5).fill("#...........#"), "#..........1#", "#############"];

export const FIRST_EXAMPLE = example("keep.txt", keep, keepLegend);
export const EXAMPLES: Record<string, Project> = {
  "An empty room": example("level.txt", `${room.join("\n")}\n`),
  "A keep with a soft-lock": FIRST_EXAMPLE,
  "A sound dungeon": example("dungeon.txt", dungeon, dungeonLegend),
  "A block that can jam a door": example("cellar.txt", cellar, cellarLegend),
  "A maze of letters": example("moonrise.txt", moonrise),
  "A Tiled map": example("crypt.tmx", crypt),
  "A graph of rooms": example("castle.dot", castle),
};

export const BUILT_IN_LEGENDS: Record<string, string> = { sokoban, vglc, generated };
