import { findGame, removeGame } from "../db/games.ts";
import { keepNeighbours, keptNeighbours, type Neighbours } from "../db/neighbours.ts";
import { unlistGame } from "../db/seats.ts";
import { forgetCopy } from "../http/lookup.ts";
import type { Context } from "../http/request.ts";
import { refuse } from "../problem.ts";
import { withRoom } from "../stubs.ts";

/** Removes a game, and tells of its neighbours, which carry its names. A repeat gives the same answer. */
export async function takeDownGame(c: Context, id: string): Promise<Neighbours> {
  const { DB } = c.env;
  const archived = await findGame(DB, id);
  const game = (await withRoom(c.env, id, async (room) => room.neighbours(), true)) ?? archived;
  // First, so that a takedown which fails halfway still knows the way.
  if (game?.previous || game?.rematch) await keepNeighbours(DB, id, { previous: game.previous, rematch: game.rematch });

  const hadRoom = await withRoom(c.env, id, (room) => room.remove(), true);
  if (!hadRoom && archived === undefined) refuse("not_found");
  const [neighbours] = await Promise.all([keptNeighbours(DB, id), removeGame(DB, id), unlistGame(DB, id)]);
  await forgetCopy(c, id);
  return neighbours;
}
