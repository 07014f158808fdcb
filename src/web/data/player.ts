// This browser's player: how it comes to have a key, and what the server shows of them.
import { atom, computed, type ReadableAtom } from "nanostores";
import type { PlayerView } from "../../api/index.ts";
import { DAY } from "../../game/limits.ts";
import { api } from "./api.ts";
import { Cancelled, hasCode, mayWorkLater } from "./errors.ts";
import { changeIdentity, currentIdentity, identity, keyOf, playerKey } from "./identity.ts";
import { guestPass, type Pass } from "./passes.ts";
import { knownName, pageToReturnTo } from "./preferences.ts";

/** The cookie lasts 400 days. The home page renews it long before, at a moment when it has a request to spare. */
export const EARLY_RENEWAL = 30 * DAY;
const LATE_RENEWAL = 300 * DAY;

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
export async function findKey(): Promise<string | undefined> {
  const now = currentIdentity();
  if (now.status === "player") void renewCookie();
  else if (now.status === "replacing") await replaceKey(now.key).catch(ignore);
  // A site that is restored from a backup knows the key again.
  else if (now.status === "refused" && now.refusedKey) await setCookie(now.refusedKey).catch(ignore);
  else if (now.status !== "deleted") await readCookie().catch(ignore);
  return playerKey();
}

/** What the dialog "Played before?" is about. */
export interface WhoQuestion {
  /** The pass by which this browser is a guest in some player's game. */
  guest?: Pass;
  /** Something waits to hear whether it may make a new player. */
  answer?(isNew: boolean): void;
}

export const whoQuestion = atom<WhoQuestion | undefined>();

/** Gives up on a key that was refused, so that a new player may be made. */
export async function startAfresh(): Promise<void> {
  await api("DELETE /api/restore", {});
  changeIdentity({ type: "startedAfresh" });
}

/** A guest, or someone whose key was refused, may well have a player already. So they are asked, and may say no. */
async function askBeforeNewPlayer(): Promise<void> {
  const isRefused = currentIdentity().status === "refused";
  const guest = isRefused ? undefined : guestPass();
  if (!guest && !isRefused) return;
  const isNew = await new Promise<boolean>((answer) => whoQuestion.set({ guest, answer }));
  whoQuestion.set(undefined);
  if (!isNew) throw new Cancelled();
  if (isRefused) await startAfresh();
}

async function makePlayer(name: string): Promise<string> {
  const known = playerKey();
  if (known) return known;
  const { key } = await api("POST /api/players", { body: { name } });
  knownName.save(name);
  pageToReturnTo.save(undefined);
  changeIdentity({ type: "keyReceived", key, cookieAt: Date.now() });
  return key;
}

/** The key, or nothing once it is sure that a new player may be made. */
export async function keyUnlessNew(): Promise<string | undefined> {
  // A new player would overwrite the cookie, which may be all that is left of the old one.
  if (!playerKey()) await readCookie();
  if (!playerKey()) await askBeforeNewPlayer();
  return playerKey();
}

/** The key, of a new player if need be. Only something that the visitor has asked for may call this. */
export async function ensurePlayer(name: string): Promise<string> {
  // Tabs that ask together make one player.
  return (
    (await keyUnlessNew()) ?? navigator.locks?.request("gounki.player", () => makePlayer(name)) ?? makePlayer(name)
  );
}

const lastShown = atom<{ key: string; view: PlayerView } | undefined>();

/** The player as the server last showed them to this page. */
export const playerView: ReadableAtom<PlayerView | undefined> = computed([identity, lastShown], (who, shown) =>
  shown && shown.key === keyOf(who) ? shown.view : undefined,
);

export function showPlayer(key: string, view: PlayerView): void {
  const { name, notified } = view;
  if (key !== playerKey()) return;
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
