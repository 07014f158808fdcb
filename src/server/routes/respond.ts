import { secondsFresh } from "../http/lookup.ts";
import type { Context } from "../http/request.ts";
import type { Snapshot } from "../stubs.ts";

type Revalidated<Body> = { headers: Record<string, string> } & ({ status: 200; body: Body } | { status: 304 });

/** Answers 304 if the caller has this version of the game, and else with what `render` makes of it. */
export async function revalidated<Body>(
  c: Context,
  snapshot: Snapshot,
  render: () => Promise<Body> | Body,
  seconds = secondsFresh(snapshot),
): Promise<Revalidated<Body>> {
  const etag = `"${snapshot.version}${snapshot.unavailable ? "-unavailable" : ""}"`;
  const headers = { etag, "cache-control": seconds ? `public, max-age=${seconds}` : "no-cache" };
  // Compression on the way turns a tag into a weak one.
  const known = (c.req.header("if-none-match") ?? "").split(",").map((tag) => tag.trim().replace(/^W\//, ""));
  if (known.includes(etag) || known.includes("*")) return { status: 304, headers };
  return { status: 200, body: await render(), headers };
}
