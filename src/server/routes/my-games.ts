import type { MyGame, MyGames, Score } from "../../api/index.ts";
import { fromJson } from "../../api/json.ts";
import { sameSecret } from "../../game/seats.ts";
import { isErased, sortKeyOf, summaryOf } from "../../game/summary.ts";
import { isTurnOf } from "../../game/view.ts";
import { recountGames } from "../db/opponents.ts";
import { findPlayer, isLastSeenStale, saveLastSeen } from "../db/players.ts";
import { type ListedSeat, listSeats, type SeatFilter } from "../db/seats.ts";
import type { Env } from "../env.ts";
import { seatLink } from "../links.ts";
import { describeError, log } from "../log.ts";
import { ask, RETRY } from "../objects/call.ts";
import { INDEX_INTERVAL } from "../objects/shapes.ts";
import type { Person } from "../people.ts";
import { playerOfKey, sealingKey, seedOf, unseal } from "../player-key.ts";
import { refusalIn } from "../problem.ts";
import { digest } from "../secrets.ts";

const MAX_ROOMS_ASKED = 20;

/** Whose key this is. It is checked against D1's copy, and only if that disagrees against the player. */
export async function readerOfKey(env: Env, key: string): Promise<Person & { name: string }> {
  const copy = await findPlayer(env.DB, playerOfKey(key));
  if (!copy || !sameSecret(copy.keyHash, await digest(key))) {
    const { owner, name } = await ask(env.PLAYERS, playerOfKey(key), (player) => player.asOwner(key, 0), RETRY);
    return { player: owner.player, name, formerIds: owner.formerIds, avoided: owner.avoided };
  }
  // A list is still worth showing when D1 takes no more writes.
  if (isLastSeenStale(copy.seenAt)) {
    await saveLastSeen(env.DB, copy.id).catch((error) => log("sighting_failed", { error: describeError(error) }));
  }
  return {
    player: copy.id,
    name: copy.name,
    formerIds: copy.formerIds ?? undefined,
    avoided: copy.avoided ?? undefined,
  };
}

/** For a route that anyone may read, where a key that is refused changes nothing. */
export const readerIfAny = async (env: Env, key: string | undefined): Promise<Person | undefined> =>
  key ? readerOfKey(env, key).catch((error) => void refusalIn(error)) : undefined;

/** A row that was written a moment ago may have moves waiting behind it, which only its room knows. */
async function caughtUp(env: Env, rows: ListedSeat[], watching?: string): Promise<ListedSeat[]> {
  const mayLag = ({ game, sealed, summary, updatedAt }: ListedSeat): boolean =>
    game !== watching && !!sealed && !summary.result && Date.now() - updatedAt < 2 * INDEX_INTERVAL;
  const asked = new Set(rows.filter(mayLag).slice(0, MAX_ROOMS_ASKED));
  async function fromRoom(row: ListedSeat): Promise<ListedSeat> {
    const game = fromJson((await ask(env.ROOMS, row.game, (room) => room.read())).json);
    // The row has the names as this player may see them.
    const summary = { ...summaryOf(game), ...(row.summary.status === "playing" && { players: row.summary.players }) };
    return { ...row, summary, sortKey: sortKeyOf(summary, row.color, false, Date.now()) };
  }
  const fresh = await Promise.all(rows.map((row) => (asked.has(row) ? fromRoom(row).catch(() => row) : row)));
  return fresh.sort((a, b) => (a.sortKey < b.sortKey ? -1 : 1));
}

/** Leaving the row's own game out lets a page add it as it ends, without waiting for the index. */
function scoreBesides({ opponent, outcome }: ListedSeat): Score | null {
  if (!opponent) return null;
  const besides = (counted: keyof Score): number => opponent[counted] - Number(outcome === counted);
  return { won: besides("won"), drawn: besides("drawn"), lost: besides("lost") };
}

export async function showSeats(rows: ListedSeat[], key: string, origin: string): Promise<MyGame[]> {
  const opener = await sealingKey(await seedOf(key));
  async function show(row: ListedSeat): Promise<MyGame> {
    const { summary, color, sealed, opponent } = row;
    const token = sealed && !isErased(summary) && (await unseal(opener, sealed));
    const seat = token ? { token, url: seatLink(origin, summary.id, color, token).url } : null;
    const yourTurn = !!sealed && isTurnOf(summary, color);
    const met = { opponent: opponent && { id: opponent.id }, score: scoreBesides(row) };
    return { ...summary, tournament: summary.tournament ?? null, color, yourTurn, lost: sealed === null, seat, ...met };
  }
  return Promise.all(rows.map(show));
}

/** Lists a player's games. `readerOfKey` must have accepted the key. */
export async function listMyGames(
  env: Env,
  origin: string,
  key: string,
  { limit, cursor, watching, ...filter }: SeatFilter & { limit: number; cursor?: string; watching?: string },
): Promise<Pick<MyGames, "games" | "next">> {
  async function read(): Promise<Pick<MyGames, "games" | "next">> {
    const { rows, next } = await listSeats(env.DB, playerOfKey(key), limit, cursor, filter);
    // A room of the last release may have ended its game in the minutes of a deploy, and counted nothing.
    const miscounted = rows.flatMap(({ game, summary, outcome }) =>
      summary.result && outcome === "playing" ? game : [],
    );
    if (miscounted.length > 0) await recountGames(env.DB, miscounted);
    return { games: await showSeats(await caughtUp(env, rows, watching), key, origin), next };
  }
  const page = await read();
  // An older finished game hears of a new key or a merge only when it is needed, which is now.
  const behind = page.games.filter((game) => game.result && !game.seat && !game.lost && !isErased(game));
  if (behind.length === 0) return page;
  const seats = behind.map(({ id, color }) => ({ id, color }));
  return ask(env.PLAYERS, playerOfKey(key), (player) => player.syncSeats(key, seats)).then(read, () => page);
}
