// Brings the last known list up to date, with as few requests as will do.
import type { MyGames } from "../../api/index.ts";
import { DAY, SECOND } from "../../game/limits.ts";
import { api, hasCode } from "./api.ts";
import { keepList, noteGame } from "./known-games.ts";
import { entriesOf, keepHeldGames, knownList, type ListEntry, RECENT, withPage } from "./my-games.ts";
import {
  dropKey,
  EARLY_RENEWAL,
  playerKey,
  renewCookie,
  restoreKey,
  settleSeat,
  takeInSeats,
  unsettledSeats,
  unsettleSeats,
} from "./player.ts";
import { allSeats, keepRematch, keepSeat, readSeat, type SavedSeat, seatsIn } from "./seats.ts";
import { load, save } from "./storage.ts";
import type { KnownList } from "./stored-shapes.ts";

const PAGE_SIZE = 100;
const CHALLENGES_SHOWN = 10;
/** How many seats that were never read one visit may read. */
const FIRST_READINGS = 20;
/** How long a finished game is watched for a rematch. */
const REMATCH_WINDOW = 30 * DAY;
/** Seats that were just taken in reach the list in about this time. */
const LISTING_DELAY = SECOND;

/**
 * Saves the list's tokens. One that the server has not been shown, or that came while the list was on its way, may
 * be newer than the list's and the only copy, so it stays.
 */
function keepTokens({ games }: MyGames, before: SavedSeat[], list: KnownList): void {
  for (const { id, color, seat } of games) {
    if (!seat) continue;
    const { token } = seat;
    const saved = seatsIn(id).find((held) => held.color === color)?.token;
    const replaceable = saved === load(`settled.${id}.${color}`) && before.some((held) => held.token === saved);
    if (saved && saved !== token && !replaceable) continue;
    if (saved === token || keepSeat({ id, color, token })) settleSeat({ id, color, token });
    else list.games.find((known) => known.game.id === id && known.color === color)!.token = token;
  }
}

/** `before` holds the seats that were saved when the page was asked for. */
export function keepPage(page: MyGames, before: SavedSeat[], first: boolean): void {
  const list = withPage(knownList(), page, first, Date.now());
  keepTokens(page, before, list);
  // It may have been changed on another device.
  save("name", page.name);
  keepHeldGames(list);
}

export type Challenges = NonNullable<MyGames["challenges"]>;

/** With `onChallenges`, the same request brings those too. */
async function readPage(cursor?: string, onChallenges?: (challenges: Challenges) => void): Promise<void> {
  const key = playerKey();
  if (!key) return;
  const before = allSeats();
  try {
    const challenges = onChallenges && "true";
    const page = await api("GET /api/me/games", { token: key, query: { limit: PAGE_SIZE, cursor, challenges } });
    if (key !== playerKey()) return readPage(undefined, onChallenges);
    keepPage(page, before, !cursor);
    if (page.challenges) onChallenges?.(page.challenges);
  } catch (error) {
    if (!hasCode(error, "unauthorized")) throw error;
    dropKey(key);
    keepHeldGames(knownList());
  }
}

export const readNextPage = (): Promise<void> => readPage(knownList().next ?? undefined);

export async function readListUnlessRecent(): Promise<void> {
  if (Date.now() - (knownList().readAt ?? 0) > RECENT) await readPage();
}

/** Whether the token is refused. A seat that works also hands out its rematch's, which is taken up once. */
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
  try {
    const game = await api("GET /api/games/{id}", { params: { id } });
    const newRematch = game.rematch && seatsIn(game.rematch).length === 0 && !load(`followed.${id}`);
    const lost =
      token && (newRematch || (checkSeat && !game.result)) ? await isLost({ id, color, token }) : known?.lost;
    noteGame(game, color, lost);
  } catch (error) {
    if (!hasCode(error, "not_found", "removed")) throw error;
    const { games, gone = [], ...list } = knownList();
    keepList({ ...list, games: games.filter(({ game }) => game.id !== id), gone: [...gone, id] });
  }
}

/** Each game shows as soon as it arrives, so one that hangs holds up no other. */
export async function readLooseGames(entries: ListEntry[], onProgress?: () => void): Promise<void> {
  const readings = entries.map((entry) => readLoose(entry, true).then(onProgress));
  await Promise.allSettled(readings);
  await Promise.all(readings);
}

const unreadSeats = (): ListEntry[] => entriesOf(knownList()).filter(({ known, gone }) => !known && !gone);

/** If one missing game is back, the site was restored: all are read again, and offered to the player again. */
async function isSiteRestored(): Promise<boolean> {
  const { gone = [] } = knownList();
  const [id] = gone;
  if (!id) return false;
  const isBack = await api("GET /api/games/{id}", { params: { id } }).then(
    () => true,
    () => false,
  );
  // They take turns, since some are gone for good.
  keepList({ ...knownList(), gone: isBack ? [] : [...gone.slice(1), id] });
  if (isBack) unsettleSeats(gone.flatMap(seatsIn));
  return isBack;
}

/** The loose game that was read longest ago, of those that can still change. */
function stalest(): ListEntry | undefined {
  const now = Date.now();
  const mayChange = ({ known }: ListEntry): boolean =>
    !!known && !known.listed && !known.lost && !(now - Date.parse(known.game.finishedAt ?? "") > REMATCH_WINDOW);
  return entriesOf(knownList())
    .filter(mayChange)
    .sort((a, b) => a.known!.seenAt - b.known!.seenAt)[0];
}

async function refresh(onProgress: () => void, onChallenges: (challenges: Challenges) => void): Promise<void> {
  await restoreKey();
  const offersSeats = unsettledSeats().length > 0 && !load("ended");
  const tookSeats = await takeInSeats();
  await readPage(undefined, onChallenges);
  if (!playerKey()) {
    // The games below do not depend on it, and the page says when there is no list.
    await api("GET /api/challenges", { query: { limit: CHALLENGES_SHOWN } }).then(
      ({ challenges }) => onChallenges({ own: [], public: challenges }),
      () => undefined,
    );
  }
  if (tookSeats && unreadSeats().length > 0) {
    onProgress();
    await new Promise((resolve) => setTimeout(resolve, LISTING_DELAY));
    await readPage();
  }
  keepHeldGames(knownList());
  onProgress();
  const unread = unreadSeats().slice(0, FIRST_READINGS);
  if (unread.length > 0) return readLooseGames(unread, onProgress);
  // A visit has two requests. If one is left, the loose games take turns at it.
  if (offersSeats) return;
  const oldest = stalest();
  if (oldest) await readLoose(oldest, false);
  else if (await isSiteRestored()) await refresh(onProgress, onChallenges);
  else await renewCookie(EARLY_RENEWAL);
}

let refreshing: Promise<void> | undefined;

/** All that a visit to the home page asks. A call made meanwhile shares its requests. */
export function refreshGames(onProgress: () => void, onChallenges: (challenges: Challenges) => void): Promise<void> {
  refreshing ??= refresh(onProgress, onChallenges).finally(() => {
    refreshing = undefined;
  });
  return refreshing;
}
