// Putting the engine's views into the viewer.

import { byId } from "../../../crates/report/viewer/dom.js";
import type { Point } from "../../../crates/report/viewer/view.js";
import type { Viewer } from "../../../crates/report/viewer/viewer.js";
import type { Place, View } from "../protocol.ts";

/** The engine has made the markup, with all names escaped. */
export function present(viewer: Viewer, { parts, data }: View, walk?: string): void {
  for (const [id, markup] of Object.entries(parts)) byId(id).innerHTML = markup;
  viewer.show(data, walk);
}

export function pointOf({ data }: Viewer, place: Place): Point {
  if (typeof place === "string") return data?.rooms.find((room) => room.name === place)?.at ?? [0, 0];
  const { cell, rim } = data?.grid ?? { cell: 0, rim: 0 };
  return [rim + (place[1] + 0.5) * cell, rim + (place[0] + 0.5) * cell];
}
