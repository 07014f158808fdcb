// This browser's player: its key, and how it comes to have one.
import { DAY, SECOND } from "../../game/limits.ts";
import { api, hasCode } from "./api.ts";
import { allSeats, type SavedSeat } from "./seats.ts";
import { followKeys, load, save } from "./storage.ts";

/** The cookie lasts 400 days. The home page renews it long before, at a moment when it has a request to spare. */
export const EARLY_RENEWAL = 30 * DAY;
const LATE_RENEWAL = 300 * DAY;
/** How long a new game waits for its player. One that comes later takes the seat in. */
const PATIENCE = 3 * SECOND;
const SEATS_A_REQUEST = 100;

const listeners = new Set<() => void>();
/** Where storage is refused, the key lasts as long as the page, and the cookie brings it to the next. */
let unsavedKey: string | undefined;
let restoring: Promise<void> | undefined;

export const playerKey = (): string | undefined => load("player")?.key ?? unsavedKey;

/** Whether the server refused this browser's key: it was replaced or deleted elsewhere, or the site awaits a restore. */
export const keyWasRefused = (): boolean => load("ended") === "refused";

/** Calls back when the key changes, in this tab or another. Returns the function that stops it. */
export function followPlayer(listener: () => void): () => void {
  listeners.add(listener);
  const unfollow = followKeys((key) => key === "player" || key === "ended", listener);
  return () => {
    listeners.delete(listener);
    unfollow();
  };
}

export function keepKey(key: string, cookieAt = 0): void {
  unsavedKey = save("player", { key, cookieAt }) ? undefined : key;
  save("ended", undefined);
  save("refusedKey", undefined);
  for (const listener of listeners) listener();
}

/** A newer key, which another tab may have kept meanwhile, stays. */
export function dropKey(refusedKey: string, why: "refused" | "deleted" = "refused"): void {
  if (playerKey() !== refusedKey) return;
  unsavedKey = undefined;
  save("ended", why);
  if (why === "refused") save("refusedKey", refusedKey);
  save("player", undefined);
  for (const listener of listeners) listener();
}

/** Sets the cookie if it is missing or old. What fails is tried at the next visit. */
export async function renewCookie(age = LATE_RENEWAL): Promise<void> {
  const key = playerKey();
  if (!key || Date.now() - (load("player")?.cookieAt ?? 0) < age) return;
  const answer = await api("PUT /api/restore", { token: key }).catch(() => undefined);
  if (answer && playerKey() === key) save("player", { key, cookieAt: Date.now() });
}

/** Asks once a page, unless it fails. */
export function readCookie(): Promise<void> {
  restoring ??= api("POST /api/restore", {}).then(
    ({ key, refused }) => {
      if (playerKey()) return;
      if (key) keepKey(key);
      else if (refused && !load("ended")) save("ended", "refused");
    },
    (error) => {
      restoring = undefined;
      throw error;
    },
  );
  return restoring;
}

/** A site that is restored from a backup knows the key again. */
async function retryRefusedKey(key: string): Promise<void> {
  await api("PUT /api/restore", { token: key });
  if (!playerKey() && load("refusedKey") === key) keepKey(key, Date.now());
}

/** The key: if storage has none that works, the one last refused or the cookie's. It never fails. */
export async function restoreKey(): Promise<string | undefined> {
  const refused = load("refusedKey");
  if (playerKey()) void renewCookie();
  else if (refused) await retryRefusedKey(refused).catch(() => undefined);
  else if (load("ended") !== "deleted") await readCookie().catch(() => undefined);
  return playerKey();
}

async function makePlayer(name: string): Promise<void> {
  // A new player would overwrite the cookie, which may be all that is left of the old one.
  if (!playerKey()) await readCookie();
  if (playerKey() || keyWasRefused()) return;
  keepKey((await api("POST /api/players", { body: { name } })).key, Date.now());
}

/** Waits for work that a game can begin without. */
export const briefly = (work: Promise<unknown>): Promise<unknown> =>
  Promise.race([work.catch(() => undefined), new Promise((resolve) => setTimeout(resolve, PATIENCE))]);

/** The key, of a new player if need be. Nothing if that fails or is slow, or if the last key was refused. */
export async function ensurePlayer(name: string): Promise<string | undefined> {
  if (playerKey() || keyWasRefused()) return playerKey();
  // Tabs that open together make one player.
  const making = navigator.locks?.request("gounki.player", () => makePlayer(name)) ?? makePlayer(name);
  await briefly(making);
  return playerKey();
}

/** Marks a seat as the player's, so that it is not offered to them again until its token changes. */
export const settleSeat = ({ id, color, token }: SavedSeat): boolean => save(`settled.${id}.${color}`, token);

/** These are offered to the player again, or to the next one, since the last may have left some free. */
export function unsettleSeats(seats = allSeats()): void {
  for (const { id, color } of seats) save(`settled.${id}.${color}`, undefined);
}

export const unsettledSeats = (): SavedSeat[] =>
  allSeats().filter(({ id, color, token }) => load(`settled.${id}.${color}`) !== token);

/** Gives the player the saved seats not yet settled, and says whether any was taken. It never fails. */
export async function takeInSeats(): Promise<boolean> {
  if (unsettledSeats().length === 0 || load("ended")) return false;
  const key = await ensurePlayer(load("name") ?? "");
  if (!key) return false;
  const waiting = unsettledSeats();
  let tookAny = false;
  try {
    while (waiting.length > 0) {
      const seats = waiting.splice(0, SEATS_A_REQUEST);
      const body = { seats: seats.map(({ id, token }) => ({ id, token })) };
      const { taken, refused } = await api("POST /api/me/games", { token: key, body });
      if (key !== playerKey()) break;
      const noRoom = refused.filter(({ code }) => code === "too_many_games").map(({ id }) => id);
      for (const seat of seats) if (!noRoom.includes(seat.id)) settleSeat(seat);
      tookAny ||= taken.length > 0;
    }
  } catch (error) {
    if (hasCode(error, "unauthorized")) dropKey(key);
  }
  return tookAny;
}
