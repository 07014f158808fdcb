// The two caches of a public answer: that of Cloudflare's location, and the caller's own.

import type { Context } from "./request.ts";

/** Reads a value from this location's cache, unless the caller asks for a fresh one. With no `secondsFresh` it is not kept. */
export async function throughCache<Value>(
  c: Context,
  key: string,
  read: () => Promise<Value>,
  secondsFresh: (value: Value) => number,
): Promise<Value> {
  const reload = /no-cache|max-age=0/.test(c.req.header("cache-control") ?? "");
  const copy = reload ? undefined : await caches.default.match(key);
  if (copy) return copy.json();
  const value = await read();
  const seconds = secondsFresh(value);
  if (seconds)
    await caches.default.put(key, Response.json(value, { headers: { "cache-control": `max-age=${seconds}` } }));
  return value;
}

export type Tagged<Body> = { headers: Record<string, string> } & ({ status: 200; body: Body } | { status: 304 });

/** Answers 304 if the caller has the version that `tag` names, and else with what `render` gives. */
export async function tagged<Body>(
  c: Context,
  tag: string,
  seconds: number,
  render: () => Promise<Body> | Body,
): Promise<Tagged<Body>> {
  const etag = `"${tag}"`;
  const headers = { etag, "cache-control": seconds ? `public, max-age=${seconds}` : "no-cache" };
  // Compression on the way turns a tag into a weak one.
  const known = (c.req.header("if-none-match") ?? "").split(",").map((one) => one.trim().replace(/^W\//, ""));
  if (known.includes(etag) || known.includes("*")) return { status: 304, headers };
  return { status: 200, body: await render(), headers };
}
