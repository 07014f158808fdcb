import type { Snapshot } from "../room/room.ts";
import { secondsFresh } from "./lookup.ts";
import type { Context } from "./request.ts";

export const JSON_TYPE = "application/json";

export const gameResponse = (c: Context, { json }: Snapshot): Response =>
  c.body(json, 200, { "content-type": JSON_TYPE });

/** Answers 304 if the caller has this version of the game, and else with what `render` makes of it. */
export async function revalidated(
  c: Context,
  snapshot: Snapshot,
  type: string,
  render: () => Promise<ArrayBuffer> | string,
  seconds = secondsFresh(snapshot),
): Promise<Response> {
  const etag = `"${snapshot.version}"`;
  const headers = { etag, "cache-control": seconds ? `public, max-age=${seconds}` : "no-cache" };
  // Compression on the way turns a tag into a weak one.
  const known = (c.req.header("if-none-match") ?? "").split(",").map((tag) => tag.trim().replace(/^W\//, ""));
  if (known.includes(etag) || known.includes("*")) return c.body(null, 304, headers);
  return c.body(await render(), 200, { ...headers, "content-type": type });
}
