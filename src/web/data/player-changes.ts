// What changes which player this browser holds, with all that this means for its games.

import { batch } from "nanostores";
import type { MyGame } from "../../api/index.ts";
import { isErased } from "../../game/summary.ts";
import { api } from "./api.ts";
import { hasCode, PageError } from "./errors.ts";
import { changeIdentity, playerKey } from "./identity.ts";
import { renewCookie, replaceKey, withKey } from "./player.ts";
import { knownName } from "./preferences.ts";
import { fetchEveryGame, offerSeats } from "./read-games.ts";
import { allSeats, keepSeat, markOffered } from "./seats.ts";

/** The last player may have left some seats free, so the next one is offered them all. */
const offerAllAgain = (): void => batch(() => markOffered(allSeats(), false));

/** Makes a link's player this browser's, and gives them the games that it held. */
export async function switchPlayer(key: string): Promise<void> {
  const old = playerKey();
  if (old && old !== key) {
    await api("POST /api/me/merge", { token: key, body: { key: old } }).catch((error) => {
      // An old key that has ended has nothing to merge. If it is the link's that has, the next request says so.
      if (!hasCode(error, "unauthorized")) throw error;
    });
  }
  const { name } = await api("GET /api/me", { token: key });
  if (name) knownName.save(name);
  offerAllAgain();
  changeIdentity({ type: "keyReceived", key, cookieAt: 0 });
  await Promise.all([renewCookie(), offerSeats()]);
}

/** Gives up on a key that was refused, so that a new player may be made. */
export async function startAfresh(): Promise<void> {
  await api("DELETE /api/restore", {});
  offerAllAgain();
  changeIdentity({ type: "startedAfresh" });
  await offerSeats();
}

/**
 * Replaces the key, and fetches the seats' new tokens. Without those, each game's page finds its own.
 * Gives the seats that had left the player before, which the new key does not bring back.
 */
export async function replaceLink(old: string): Promise<MyGame[]> {
  const games = await fetchEveryGame(await replaceKey(old)).catch(() => []);
  return games.filter((game) => game.lost && !isErased(game));
}

/** The seats are saved first, since their tokens are then the only way into the games. */
export async function deletePlayer(key: string): Promise<void> {
  const games = await fetchEveryGame(key).catch((error) => {
    // An earlier try whose answer was lost may have ended the key. Only repeating the deletion can tell.
    if (hasCode(error, "unauthorized")) return [];
    throw error;
  });
  const areSafe = games.every(({ id, color, seat, lost, result }) =>
    seat ? keepSeat({ id, color, token: seat.token }) : lost || result,
  );
  if (!areSafe) throw new PageError("safety.unsaved");
  await withKey(key, (asPlayer) => api("DELETE /api/me", asPlayer));
  changeIdentity({ type: "playerDeleted", key });
  offerAllAgain();
  // A cookie that stays holds a key that opens nothing.
  await api("DELETE /api/restore", {}).catch(() => undefined);
}
