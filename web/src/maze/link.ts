// Links that carry a project. It is in the fragment, which a browser sends to no server.

import { checked, MOST_BYTES, type Project } from "./project.ts";

/** The number is the version of the form: a project's JSON, deflated, in base64url. */
const PREFIX = "#level1=";

export function isLink(hash: string): boolean {
  return hash.startsWith(PREFIX);
}

export async function linkTo(project: Project): Promise<string> {
  const packed = new Blob([JSON.stringify(checked(project))]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return new URL(PREFIX + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", ""), location.href).href;
}

export async function projectOf(hash: string): Promise<Project | undefined> {
  let size = 0;
  const bounded = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream) {
      size += chunk.length;
      if (size > MOST_BYTES) stream.error();
      else stream.enqueue(chunk);
    },
  });
  try {
    const base64 = hash.slice(PREFIX.length).replaceAll("-", "+").replaceAll("_", "/");
    const packed = new Blob([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))]).stream();
    return checked(
      await new Response(packed.pipeThrough(new DecompressionStream("deflate")).pipeThrough(bounded)).json(),
    );
  } catch {
    return undefined;
  }
}
