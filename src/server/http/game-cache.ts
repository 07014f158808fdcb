// Reads a public game from wherever it is cheapest, and lets callers keep their copy of it.
import { fromJson, toJson } from "../../api/json.ts";
import type { Command } from "../../game/commands.ts";
import { DAY, HOUR, MINUTE, SECOND } from "../../game/limits.ts";
import type { Game } from "../../game/view.ts";
import type { ProblemCode } from "../../text/problems.ts";
import { findGame } from "../db/games.ts";
import { problemOf, type Reply, refuse } from "../problem.ts";
import { FORMAT, upgradeGame } from "../storage/formats.ts";
import type { Snapshot } from "../stubs.ts";
import { askRoom, type Stub } from "../stubs.ts";
import { type Context, originOf } from "./request.ts";

/** A game that its room has erased, or else the reason why there is none. */
export async function archivedGame(c: Context, id: string): Promise<Game> {
  const game = await findGame(c.env.DB, id);
  return game ?? refuse(game === null ? "removed" : "not_found");
}

export const isNotFound = (error: unknown): boolean => problemOf(error)?.code === "not_found";

/** Calls a game's room. If only the archive has the game, the caller gets `ifErased`. */
export async function inRoom<Value>(
  c: Context,
  id: string,
  call: (room: Stub) => Promise<Reply<Value>>,
  { repeatable = false, ifErased = (_: Game): ProblemCode => "unauthorized" } = {},
): Promise<Value> {
  try {
    return await askRoom(c.env, id, call, repeatable);
  } catch (error) {
    if (!isNotFound(error)) throw error;
    return refuse(ifErased(await archivedGame(c, id)));
  }
}

/** How long a copy may be served. A finished game can still lose a name, gain a rematch or be taken down. */
export const secondsFresh = ({ settled, finishedAt }: Snapshot): number =>
  settled ? (Date.now() - finishedAt! > DAY ? HOUR : MINUTE) / SECOND : 0;

const cacheKey = (c: Context, id: string): string => `${originOf(c)}/cached/${id}`;

export const forgetCopy = (c: Context, id: string): Promise<boolean> => caches.default.delete(cacheKey(c, id));

/** A cached snapshot says in this header how its game was written. Format 1 did not. */
const FORMAT_HEADER = "x-format";

async function readCopy(copy: Response): Promise<Snapshot> {
  const snapshot = await copy.json<Snapshot>();
  const format = Number(copy.headers.get(FORMAT_HEADER) ?? 1);
  return format === FORMAT ? snapshot : { ...snapshot, json: toJson(upgradeGame(fromJson(snapshot.json), format)) };
}

async function readFresh(c: Context, id: string): Promise<Snapshot> {
  try {
    return await askRoom(c.env, id, (room) => room.read(), true);
  } catch (error) {
    if (!isNotFound(error)) throw error;
    const game = await archivedGame(c, id);
    return {
      json: toJson(game),
      version: game.version,
      finishedAt: Date.parse(game.finishedAt!),
      settled: true,
    };
  }
}

/** The public game: from this location's cache if it is finished, else from its room, else from D1. */
export async function readSnapshot(c: Context, id: string): Promise<Snapshot> {
  const reload = /no-cache|max-age=0/.test(c.req.header("cache-control") ?? "");
  const copy = reload ? undefined : await caches.default.match(cacheKey(c, id));
  if (copy) return readCopy(copy);
  const snapshot = await readFresh(c, id);
  if (snapshot.settled) {
    const headers = { "cache-control": `max-age=${secondsFresh(snapshot)}`, [FORMAT_HEADER]: String(FORMAT) };
    await caches.default.put(cacheKey(c, id), Response.json(snapshot, { headers }));
  }
  return snapshot;
}

export const readGame = async (c: Context, id: string): Promise<Game> => fromJson((await readSnapshot(c, id)).json);

/** The part of a request that names a seat. */
export interface SeatInput {
  params: { id: string };
  token: string;
}

/** Sends a seat's command to its room. */
export async function command(c: Context, id: string, token: string, order: Command): Promise<Snapshot> {
  const snapshot = await inRoom(c, id, (room) => room.act(token, order), { repeatable: order.type === "move" });
  if (snapshot.finishedAt !== null && order.type !== "move") await forgetCopy(c, id);
  return snapshot;
}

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
