// What changes which player this browser holds.
import type { AnswerOf } from "../../api/index.ts";
import type { MyGame } from "../../api/player.ts";
import { SAFETY } from "../../text/player.ts";
import { api, hasCode, postIdempotent, unlessDone } from "../client/api.ts";
import { say } from "../client/language.ts";
import { dropKey, keepKey, playerKey, renewCookie, settleSeat, takeInSeats, unsettleSeats } from "../client/player.ts";
import { allSeats, keepSeat, type SavedSeat } from "../client/seats.ts";
import { load, save } from "../client/storage.ts";

export async function everyGame(token: string, cursor?: string): Promise<MyGame[]> {
  const { games, next } = await api("GET /api/me/games", { token, query: { cursor, limit: 100 } });
  return next ? [...games, ...(await everyGame(token, next))] : games;
}

const seatsOf = (games: MyGame[]): SavedSeat[] =>
  games.flatMap(({ id, color, seat }) => (seat ? { id, color, token: seat.token } : []));

/** Makes a link's player this browser's, and gives them the games that it held. */
export async function adoptKey(key: string): Promise<void> {
  const old = playerKey();
  if (old && old !== key) {
    await api("POST /api/me/merge", { token: key, body: { key: old } }).catch((error) => {
      // An old key that has ended has nothing to merge. If it is the link's that has, the next request says so.
      if (!hasCode(error, "unauthorized")) throw error;
    });
  }
  const { name } = await api("GET /api/me", { token: key });
  if (name) save("name", name);
  unsettleSeats();
  keepKey(key);
  await Promise.all([renewCookie(), takeInSeats()]);
}

/** Gives up on a key that was refused, so that a new player may be made. */
export async function startAfresh(): Promise<void> {
  await api("DELETE /api/restore", {});
  unsettleSeats();
  save("ended", undefined);
  await takeInSeats();
}

/** The key whose replacement got no answer. Asking again with it gives the same new key. */
export const keyBeingReplaced = (): string | undefined => load("replacing");

/** Gives the channels that it ended. */
export async function replaceKey(old: string): Promise<string[]> {
  // A game's open tab forgets its seat as soon as the token ends.
  const held = allSeats();
  save("replacing", old);
  const ask = (): Promise<AnswerOf<"POST /api/me/key">> => postIdempotent("POST /api/me/key", { token: old });
  // If only the answer was lost, the old link has ended already, and asking again fetches the new one.
  const answer = ask().catch((error) => (hasCode(error, "unreachable") ? ask() : Promise.reject(error)));
  const { key, ended } = await answer.catch((error) => {
    if (!hasCode(error, "unreachable", "internal", "unavailable", "rate_limited")) save("replacing", undefined);
    throw error;
  });
  keepKey(key);
  save("replacing", undefined);
  // Without the list, each game's page fetches its own new token.
  const [games] = await Promise.all([everyGame(key).catch(() => []), renewCookie()]);
  for (const seat of seatsOf(games)) {
    if (!held.some(({ id, color }) => id === seat.id && color === seat.color)) continue;
    settleSeat(seat);
    keepSeat(seat);
  }
  return ended;
}

/** The seats are saved first, since their tokens are then the only way into the games. */
export async function deletePlayer(key: string): Promise<void> {
  const games = await everyGame(key);
  const awaitsToken = games.some(({ seat, lost, result }) => !seat && !lost && !result);
  if (awaitsToken || !seatsOf(games).every(keepSeat)) throw new Error(say(SAFETY.unsaved));
  const isGone = (): Promise<boolean> =>
    api("GET /api/me", { token: key }).then(
      () => false,
      (error) => hasCode(error, "unauthorized"),
    );
  await api("DELETE /api/me", { token: key }).catch((error) => unlessDone(error, isGone));
  dropKey(key, "deleted");
  unsettleSeats();
  // A cookie that stays holds a key that opens nothing.
  await api("DELETE /api/restore", {}).catch(() => undefined);
}
