// What changes which player this browser holds.

import { api } from "./api.ts";
import { hasCode, PageError } from "./errors.ts";
import { changeIdentity, playerKey } from "./identity.ts";
import { keepPass } from "./passes.ts";
import { renewCookie, withKey } from "./player.ts";
import { knownName } from "./preferences.ts";
import { fetchEveryGame } from "./read-games.ts";
import { save } from "./storage.ts";

/** Makes a link's player this browser's. If it had another, that one is merged into them. */
export async function switchPlayer(key: string): Promise<void> {
  const old = playerKey();
  if (old && old !== key) {
    await api("POST /api/me/merge", { token: key, body: { key: old } }).catch((error) => {
      // An old key that has ended has nothing to merge. If it is the link's that has, the next request says so.
      if (!hasCode(error, "unauthorized")) throw error;
    });
  }
  knownName.save((await api("GET /api/me", { token: key })).name);
  changeIdentity({ type: "keyReceived", key, cookieAt: 0 });
  await renewCookie();
}

/** The seats' links are saved first, since they are then the only way into the games. */
export async function deletePlayer(key: string): Promise<void> {
  const games = await fetchEveryGame(key).catch((error) => {
    // An earlier try whose answer was lost may have ended the key. Only repeating the deletion can tell.
    if (hasCode(error, "unauthorized")) return [];
    throw error;
  });
  // They are shown in the list's order, so each counts as opened a moment before the one above it.
  const areSafe = games.every(
    ({ id, color, seat }, index) =>
      !seat || keepPass({ id, color, token: seat.token, status: "free", openedAt: Date.now() - index }),
  );
  if (!areSafe) throw new PageError("safety.unsaved");
  await withKey(key, (asPlayer) => api("DELETE /api/me", asPlayer));
  changeIdentity({ type: "playerDeleted", key });
  save("games", undefined);
  // A cookie that stays holds a key that opens nothing.
  await api("DELETE /api/restore", {}).catch(() => undefined);
}
