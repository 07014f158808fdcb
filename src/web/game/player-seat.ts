// Between one game's seat and the list of this browser's player. An ordinary visit needs none of it.
import type { Game, MyGame } from "../../api/index.ts";
import type { Color } from "../../engine/index.ts";
import { SECOND } from "../../game/limits.ts";
import { PUT_OUT } from "../../text/game-menu.ts";
import { api, hasCode } from "../client/api.ts";
import { say } from "../client/language.ts";
import { knownList } from "../client/my-games.ts";
import { dropKey, playerKey, readCookie, settleSeat } from "../client/player.ts";
import { keepPage } from "../client/read-games.ts";
import { allSeats, type SavedSeat } from "../client/seats.ts";
import type { Finding, SeatSearch } from "../client/session-types.ts";
import { load, save } from "../client/storage.ts";

export const PLAYER_NOTIFICATIONS = "/me";

/** A new token reaches the list a moment after the old one has ended. */
const PAUSES = [1, 3, 9].map((seconds) => seconds * SECOND);

/** The game's row in the player's list. */
export async function fetchRow(key: string, game: Game, color?: Color): Promise<MyGame | undefined> {
  let cursor: string | undefined;
  do {
    const before = allSeats();
    const page = await api("GET /api/me/games", { token: key, query: { cursor, limit: 100 } });
    // It also serves the way to the next game, and the other games' pages.
    if (key === playerKey()) keepPage(page, before, !cursor);
    const { games, next } = page;
    const row = rowOf(games, game, color);
    if (row) return row;
    // Finished games come last.
    const isPast = !game.result && games.at(-1)?.result && !games.at(-1)?.offer;
    cursor = next && !isPast ? next : undefined;
  } while (cursor);
  return undefined;
}

function rowOf(list: MyGame[], { id }: Game, color?: Color): MyGame | undefined {
  const rows = list.filter((row) => row.id === id && (!color || row.color === color));
  return rows.find((row) => !row.lost) ?? rows[0];
}

export async function isPlayersSeat(game: Game, color: Color): Promise<boolean> {
  const key = playerKey();
  const isListed = knownList().games.some(
    (known) => known.listed && !known.lost && known.game.id === game.id && known.color === color,
  );
  return !!key && (isListed || (await fetchRow(key, game, color))?.lost === false);
}

/** A game in progress may have been joined elsewhere at any time, but not one that ended before the list was read. */
function isKnownAsOthers({ id, finishedAt }: Game): boolean {
  const { games, next, readAt = 0 } = knownList();
  return !!finishedAt && Date.parse(finishedAt) < readAt && !next && !games.some(({ game }) => game.id === id);
}

/** Erased storage looks like a first visit, so a browser with no key asks for the cookie, once. */
async function keyOrCookie(): Promise<string | undefined> {
  if (playerKey() || load("ended") || load("cookieless")) return playerKey();
  await readCookie();
  if (!playerKey()) save("cookieless", true);
  return playerKey();
}

function seatOf(row: MyGame | undefined, refused: SeatSearch["refused"]): SavedSeat | undefined {
  return row?.seat && !refused.has(row.seat.token)
    ? { id: row.id, color: row.color, token: row.seat.token }
    : undefined;
}

async function findInList(key: string, { game, refused, held }: SeatSearch): Promise<Finding> {
  let row = await fetchRow(key, game, held);
  // Another of the player's devices that replaces a link takes the seat in again at once.
  const pauses = !row?.lost ? PAUSES : held ? PAUSES.slice(0, 1) : [];
  for (const pause of pauses) {
    if (!row || seatOf(row, refused) || (game.result && row.seat)) break;
    await new Promise((resolve) => setTimeout(resolve, pause));
    row = await fetchRow(key, game, held);
  }
  return { seat: seatOf(row, refused), why: row?.lost ? say(PUT_OUT.lost) : undefined };
}

export async function findSeat(search: SeatSearch): Promise<Finding> {
  // A tab that has had its seat was not erased, and may have been told to forget.
  const key = search.held ? playerKey() : await keyOrCookie();
  if (!key) return { why: search.held && load("ended") === "refused" ? say(PUT_OUT.key) : undefined };
  if (!search.held && isKnownAsOthers(search.game)) return {};
  try {
    const finding = await findInList(key, search);
    if (key !== playerKey()) return {};
    if (finding.seat) settleSeat(finding.seat);
    return finding;
  } catch (error) {
    if (!hasCode(error, "unauthorized")) throw error;
    // If this browser is replacing the key, the new one starts another search.
    if (key !== playerKey() || key === load("replacing")) return {};
    dropKey(key);
    return { why: say(PUT_OUT.key) };
  }
}
