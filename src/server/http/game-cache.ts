// Reads a public game from wherever it is cheapest, and lets callers keep their copy of it.

import { fromJson, toJson } from "../../api/json.ts";
import { DAY, HOUR, MINUTE, SECOND } from "../../game/limits.ts";
import type { Game } from "../../game/view.ts";
import { findGame } from "../db/games.ts";
import { GAME_FORMAT } from "../formats.ts";
import { RETRY } from "../objects/rpc.ts";
import type { Snapshot } from "../objects/shapes.ts";
import { problemOf, refuse } from "../problem.ts";
import { roomAt } from "../room/room.ts";
import { type Tagged, tagged, throughCache } from "./cache.ts";
import { type Context, originOf } from "./request.ts";

/** A game that its room has erased, or else the reason why there is none. */
export async function archivedGame(c: Context, id: string): Promise<Game> {
  const game = await findGame(c.env.DB, id);
  return game ?? refuse(game === null ? "removed" : "not_found");
}

/** How long a copy may be served. A finished game can still lose a name, gain a rematch or be taken down. */
export const secondsFresh = ({ settled, finishedAt }: Snapshot): number =>
  settled ? (Date.now() - finishedAt! > DAY ? HOUR : MINUTE) / SECOND : 0;

export const isNotFound = (error: unknown): boolean => problemOf(error)?.code === "not_found";

/** The format is part of the key, so that a release never reads a copy in another shape. */
const cacheKey = (c: Context, id: string): string => `${originOf(c)}/cached/${GAME_FORMAT.format}/${id}`;

export const forgetCopy = (c: Context, id: string): Promise<boolean> => caches.default.delete(cacheKey(c, id));

async function readFresh(c: Context, id: string): Promise<Snapshot> {
  try {
    return await roomAt(c.env, id, RETRY).read();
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
export function readSnapshot(c: Context, id: string): Promise<Snapshot> {
  return throughCache(c, cacheKey(c, id), () => readFresh(c, id), secondsFresh);
}

export const readGame = async (c: Context, id: string): Promise<Game> => fromJson((await readSnapshot(c, id)).json);

/** Answers 304 if the caller has this version of the game, and else with what `render` makes of it. */
export const revalidated = <Body>(
  c: Context,
  snapshot: Snapshot,
  render: () => Promise<Body> | Body,
  seconds = secondsFresh(snapshot),
): Promise<Tagged<Body>> =>
  tagged(c, `${snapshot.version}${snapshot.unavailable ? "-unavailable" : ""}`, seconds, render);
