// Brings this browser's games and its player's list into line, with as few requests as will do.
import { atom, batch } from "nanostores";
import type { MyGame, MyGames, RequestOf } from "../../api/index.ts";
import type { Color } from "../../engine/index.ts";
import { DAY, SECOND } from "../../game/limits.ts";
import { api } from "./api.ts";
import { hasCode } from "./errors.ts";
import {
  keepHeldGames,
  knownList,
  type ListEntry,
  listEntries,
  noteGame,
  noteGamesInProgress,
  noteGone,
  noteNoneGone,
  noteOneGame,
  notePage,
} from "./games.ts";
import { hasLostPlayer, playerKey } from "./identity.ts";
import { EARLY_RENEWAL, ensurePlayer, renewCookie, restoreKey, withKey } from "./player.ts";
import { knownName } from "./preferences.ts";
import { allSeats, keepRematch, markOffered, readSeat, type SavedSeat, seatsIn, wasOffered } from "./seats.ts";
import { load, save } from "./storage.ts";

const PAGE_SIZE = 100;
const CHALLENGES_SHOWN = 10;
/** How many seats that were never read one visit may read. */
const FIRST_READINGS = 20;
/** How long a finished game is watched for a rematch. */
const REMATCH_WINDOW = 30 * DAY;
/** Seats that were just added reach the list in about this time. */
const LISTING_DELAY = SECOND;

/** The challenges that came with the list, once they have. */
export const knownChallenges = atom<MyGames["challenges"]>();

export const knownTournaments = atom<MyGames["tournaments"]>();

const seatsToOffer = (): SavedSeat[] => (hasLostPlayer() ? [] : allSeats().filter((seat) => !wasOffered(seat)));

/** Adds to the player's games the seats that were not offered yet, and says whether any was taken. It never fails. */
export async function offerSeats(): Promise<boolean> {
  const key = seatsToOffer().length > 0 && (await ensurePlayer(knownName.get() ?? ""));
  if (!key) return false;
  const waiting = seatsToOffer();
  let tookAny = false;
  while (waiting.length > 0) {
    const seats = waiting.splice(0, PAGE_SIZE);
    const body = { seats: seats.map(({ id, token }) => ({ id, token })) };
    const answer = await withKey(key, (asPlayer) => api("POST /api/me/games", { ...asPlayer, body })).catch(() => null);
    if (!answer || key !== playerKey()) break;
    const noRoom = answer.refused.filter(({ code }) => code === "too_many_games").map(({ id }) => id);
    const answered = seats.filter(({ id }) => !noRoom.includes(id));
    batch(() => markOffered(answered, true));
    tookAny ||= answer.taken.length > 0;
  }
  return tookAny;
}

/** Reads one page of a player's list, and takes note of it if they are still this browser's. */
export async function fetchPage(key: string, cursor?: string, challenges?: "true"): Promise<MyGames> {
  const before = allSeats();
  const query = { limit: PAGE_SIZE, cursor, challenges };
  const page = await withKey(key, (asPlayer) => api("GET /api/me/games", { ...asPlayer, query }));
  if (key === playerKey()) notePage(page, before, !cursor);
  return page;
}

export async function fetchEveryGame(key: string, cursor?: string): Promise<MyGame[]> {
  const { games, next } = await fetchPage(key, cursor);
  return next ? [...games, ...(await fetchEveryGame(key, next))] : games;
}

async function readPage(cursor?: string, challenges?: "true"): Promise<void> {
  const key = playerKey();
  if (!key) return;
  try {
    const page = await fetchPage(key, cursor, challenges);
    if (key !== playerKey()) return readPage(undefined, challenges);
    if (page.challenges) knownChallenges.set(page.challenges);
    if (page.tournaments) knownTournaments.set(page.tournaments);
  } catch (error) {
    if (!hasCode(error, "unauthorized")) throw error;
    keepHeldGames();
  }
}

export const readNextPage = (): Promise<void> => readPage(knownList().next ?? undefined);

/** When the games in progress were last read, if this game was listed by then; otherwise 0. */
export function listReadAt(id: string): number {
  const { games, readAt = 0, partReadAt = 0 } = knownList();
  return games.some(({ game, listed }) => listed && game.id === id) ? Math.max(readAt, partReadAt) : 0;
}

/** Reads a part of the player's list, and takes note of it if they are still this browser's. */
async function readPart(query: RequestOf<"GET /api/me/games">["query"], note: typeof noteOneGame): Promise<MyGame[]> {
  const [key, before] = [playerKey(), allSeats()];
  const page = key && (await withKey(key, (asPlayer) => api("GET /api/me/games", { ...asPlayer, query })));
  if (!page || key !== playerKey()) return [];
  note(page, before);
  return page.games;
}

/** Naming the game that this page is `watching` spares the server a request to its room. */
export const readGamesInProgress = (watching?: string): Promise<unknown> =>
  readPart({ status: "playing", watching }, noteGamesInProgress);

/** A player may have both seats of a game, or have lost one of them. */
export function rowOf(games: MyGame[], id: string, color?: Color): MyGame | undefined {
  const rows = games.filter((row) => row.id === id && (!color || row.color === color));
  return rows.find((row) => !row.lost) ?? rows[0];
}

/** A game's row in the player's list, if it has one. */
export const readListedGame = async (game: string, color?: Color): Promise<MyGame | undefined> =>
  rowOf(await readPart({ game }, noteOneGame), game, color);

/** Whether the token is refused. A seat that works also hands out its rematch's, which is kept once. */
async function isLost(seat: SavedSeat): Promise<boolean> {
  try {
    const view = await readSeat(seat);
    if (!load(`followed.${seat.id}`) && keepRematch(view)) save(`followed.${seat.id}`, true);
    return false;
  } catch (error) {
    if (hasCode(error, "unauthorized")) return true;
    throw error;
  }
}

async function readLoose({ id, color, token, known }: ListEntry, checkSeat: boolean): Promise<void> {
  // A game that was forgotten meanwhile must not come back.
  const isHeld = (): boolean => seatsIn(id).length > 0;
  try {
    const game = await api("GET /api/games/{id}", { params: { id } });
    const newRematch = game.rematch && seatsIn(game.rematch).length === 0 && !load(`followed.${id}`);
    const lost =
      token && (newRematch || (checkSeat && !game.result)) ? await isLost({ id, color, token }) : known?.lost;
    if (isHeld()) noteGame(game, color, { lost: !!lost });
  } catch (error) {
    if (!hasCode(error, "not_found", "removed")) throw error;
    if (isHeld()) noteGone(id);
  }
}

/** Each game shows as soon as it arrives, so one that hangs holds up no other. */
export async function readLooseGames(entries: ListEntry[]): Promise<void> {
  const readings = entries.map((entry) => readLoose(entry, true));
  await Promise.allSettled(readings);
  await Promise.all(readings);
}

const unreadSeats = (): ListEntry[] => listEntries().filter(({ known, gone }) => !known && !gone);

/** If one missing game is back, the site was restored: all are read again, and offered to the player again. */
async function isSiteRestored(): Promise<boolean> {
  const { gone = [] } = knownList();
  const [id] = gone;
  if (!id) return false;
  const game = await api("GET /api/games/{id}", { params: { id } }).catch(() => undefined);
  if (game) {
    noteNoneGone();
    markOffered(gone.flatMap(seatsIn), false);
  } else if (seatsIn(id).length > 0) noteGone(id);
  return !!game;
}

/** The loose game that was read longest ago, of those that can still change. */
function stalest(): ListEntry | undefined {
  const now = Date.now();
  const mayChange = ({ known }: ListEntry): boolean =>
    !!known && !known.listed && !known.lost && !(now - Date.parse(known.game.finishedAt ?? "") > REMATCH_WINDOW);
  return listEntries()
    .filter(mayChange)
    .sort((a, b) => a.known!.seenAt - b.known!.seenAt)[0];
}

async function refresh(): Promise<void> {
  await restoreKey();
  const hasSeatsToOffer = seatsToOffer().length > 0;
  const tookSeats = await offerSeats();
  await readPage(undefined, "true");
  if (!playerKey()) {
    // The games below do not depend on it, and the page says when there is no list.
    await api("GET /api/challenges", { query: { limit: CHALLENGES_SHOWN, tournaments: "true" } }).then(
      ({ challenges, tournaments = [] }) => {
        knownChallenges.set({ own: [], public: challenges, received: [], sent: [] });
        knownTournaments.set({ own: [], public: tournaments });
      },
      () => undefined,
    );
  }
  if (tookSeats && unreadSeats().length > 0) {
    await new Promise((resolve) => setTimeout(resolve, LISTING_DELAY));
    await readPage();
  }
  keepHeldGames();
  const unread = unreadSeats().slice(0, FIRST_READINGS);
  if (unread.length > 0) return readLooseGames(unread);
  // A visit has two requests. If one is left, the loose games take turns at it.
  // Where no player could be made, that request also finds out what is wrong.
  if (hasSeatsToOffer && playerKey()) return;
  const oldest = stalest();
  if (oldest) await readLoose(oldest, false);
  else if (await isSiteRestored()) await refresh();
  else await renewCookie(EARLY_RENEWAL);
}

let refreshing: Promise<void> | undefined;

/** All that a visit to the home page asks. A call made meanwhile shares its requests. */
export function refreshGames(): Promise<void> {
  refreshing ??= refresh().finally(() => {
    refreshing = undefined;
  });
  return refreshing;
}
