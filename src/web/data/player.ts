// This browser's player: how it comes to have a key, and what the server shows of them.
import { atom, computed, type ReadableAtom } from "nanostores";
import type { PlayerView } from "../../api/index.ts";
import { DAY, SECOND } from "../../game/limits.ts";
import { api } from "./api.ts";
import { hasCode, mayWorkLater } from "./errors.ts";
import { changeIdentity, currentIdentity, identity, keyOf, playerKey } from "./identity.ts";
import { knownName } from "./preferences.ts";

/** The cookie lasts 400 days. The home page renews it long before, at a moment when it has a request to spare. */
export const EARLY_RENEWAL = 30 * DAY;
const LATE_RENEWAL = 300 * DAY;

/** How long a new game waits for its player. One that comes later is given the seat then. */
const PLAYER_WAIT = 3 * SECOND;

/** A call to one of the player's routes, given what names the player. */
export type PlayerRequest<Answer> = (asPlayer: { token: string }) => Promise<Answer>;

/** Makes a request with a key, and takes note if the key is refused. */
export async function withKey<Answer>(key: string, send: PlayerRequest<Answer>): Promise<Answer> {
  try {
    return await send({ token: key });
  } catch (error) {
    if (hasCode(error, "unauthorized")) changeIdentity({ type: "keyRefused", key });
    throw error;
  }
}

const ignore = (): undefined => undefined;

async function setCookie(key: string): Promise<void> {
  await api("PUT /api/restore", { token: key });
  changeIdentity({ type: "cookieSet", key, at: Date.now() });
}

/** Sets the cookie if it is missing or old. What fails is tried at the next visit. */
export async function renewCookie(age = LATE_RENEWAL): Promise<void> {
  const now = currentIdentity();
  if (now.status === "player" && Date.now() - now.cookieAt >= age) await setCookie(now.key).catch(ignore);
}

let readingCookie: Promise<void> | undefined;

/** Asks once a page, unless it fails. */
export function readCookie(): Promise<void> {
  readingCookie ??= api("POST /api/restore", {}).then(
    ({ key, refused }) => changeIdentity({ type: "cookieRead", key: key ?? undefined, refused: !!refused }),
    (error) => {
      readingCookie = undefined;
      throw error;
    },
  );
  return readingCookie;
}

/** The channels that were ended by a replacement of the key on this page, once there has been one. */
export const endedChannels = atom<string[] | undefined>();

/** Asking again after a lost answer gets the same new key. */
export async function replaceKey(old: string): Promise<string> {
  changeIdentity({ type: "replacementAsked", key: old });
  const { key, ended } = await withKey(old, (asPlayer) =>
    api("POST /api/me/key", asPlayer).catch((error) => {
      if (!mayWorkLater(error)) changeIdentity({ type: "replacementFailed", key: old });
      throw error;
    }),
  );
  changeIdentity({ type: "keyReceived", key, cookieAt: 0 });
  endedChannels.set(ended);
  await renewCookie();
  return key;
}

/** The key, after whatever may bring back one that works. It never fails. */
export async function restoreKey(): Promise<string | undefined> {
  const now = currentIdentity();
  if (now.status === "player") void renewCookie();
  else if (now.status === "replacing") await replaceKey(now.key).catch(ignore);
  // A site that is restored from a backup knows the key again.
  else if (now.status === "refused" && now.refusedKey) await setCookie(now.refusedKey).catch(ignore);
  else if (now.status !== "deleted") await readCookie().catch(ignore);
  return playerKey();
}

const needsPlayer = (): boolean => !playerKey() && currentIdentity().status !== "refused";

async function makePlayer(name: string): Promise<void> {
  // A new player would overwrite the cookie, which may be all that is left of the old one.
  if (!playerKey()) await readCookie();
  if (!needsPlayer()) return;
  const { key } = await api("POST /api/players", { body: { name } });
  changeIdentity({ type: "keyReceived", key, cookieAt: Date.now() });
}

/** Waits for work that a game can begin without. */
export const briefly = (work: Promise<unknown>): Promise<unknown> =>
  Promise.race([work.catch(ignore), new Promise((resolve) => setTimeout(resolve, PLAYER_WAIT))]);

/** The key, of a new player if need be. Gives nothing if that fails or is slow, or if the last key was refused. */
export async function ensurePlayer(name: string): Promise<string | undefined> {
  // Tabs that open together make one player.
  if (needsPlayer())
    await briefly(navigator.locks?.request("gounki.player", () => makePlayer(name)) ?? makePlayer(name));
  return playerKey();
}

const lastShown = atom<{ key: string; view: PlayerView } | undefined>();

/** The player as the server last showed them to this page. */
export const playerView: ReadableAtom<PlayerView | undefined> = computed([identity, lastShown], (who, shown) =>
  shown && shown.key === keyOf(who) ? shown.view : undefined,
);

export function showPlayer(key: string, view: PlayerView): void {
  const { name, webhook, email, push } = view;
  if (key !== playerKey()) return;
  const notified = !!(webhook?.enabled || push?.enabled || (email?.enabled && email.confirmed));
  knownName.save(name);
  changeIdentity({ type: "channelsSeen", key, notified });
  lastShown.set({ key, view });
}

/** Makes a request as this browser's player, and shows the player that comes back. */
export async function changePlayer(send: PlayerRequest<PlayerView>): Promise<void> {
  const key = playerKey() ?? "";
  showPlayer(key, await withKey(key, send));
}

export const readPlayer = (): Promise<void> => changePlayer((asPlayer) => api("GET /api/me", asPlayer));
