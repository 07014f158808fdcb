// How a game's page finds a seat that this browser has no token for. An ordinary visit needs none of it.

import type { Game, MyGame } from "../../api/index.ts";
import type { Color } from "../../engine/index.ts";
import { SECOND } from "../../game/limits.ts";
import { isErased } from "../../game/summary.ts";
import { hasCode, PageError } from "./errors.ts";
import { knownList } from "./games.ts";
import { changeIdentity, currentIdentity, playerKey } from "./identity.ts";
import { readCookie } from "./player.ts";
import { fetchPage, readListedGame, rowOf } from "./read-games.ts";
import type { SavedSeat } from "./seats.ts";
import { markOffered } from "./seats.ts";

export interface SeatSearch {
  game: Game;
  /** The tokens that the game has refused. */
  refused: ReadonlySet<string>;
  /** The side that this tab has held, if any. */
  held?: Color;
}

/** The player's seat, or why they have it no longer. A spectator has neither. */
export interface Finding {
  seat?: SavedSeat;
  why?: Error;
}

/** A new token reaches the list a moment after the old one has ended. */
const LISTING_DELAYS = [1, 3, 9].map((seconds) => seconds * SECOND);

/** The game's row in the player's list. The first page usually has it, and serves the rest of the page too. */
async function fetchRow(game: Game, color?: Color): Promise<MyGame | undefined> {
  const { games, next } = await fetchPage(playerKey() ?? "");
  const isPast = !game.result && games.at(-1)?.result && !games.at(-1)?.offer;
  return rowOf(games, game.id, color) ?? (next && !isPast ? readListedGame(game.id, color) : undefined);
}

export async function isPlayersSeat(game: Game, color: Color): Promise<boolean> {
  const key = playerKey();
  const isListed = knownList().games.some(
    (known) => known.listed && !known.lost && known.game.id === game.id && known.color === color,
  );
  return !!key && (isListed || (await readListedGame(game.id, color))?.lost === false);
}

/** A game in progress may have been joined elsewhere at any time, but not one that ended before the list was read. */
function isKnownAsOthers({ id, finishedAt }: Game): boolean {
  const { games, next, readAt = 0 } = knownList();
  return !!finishedAt && Date.parse(finishedAt) < readAt && !next && !games.some(({ game }) => game.id === id);
}

function seatOf(row: MyGame | undefined, refused: SeatSearch["refused"]): SavedSeat | undefined {
  return row?.seat && !refused.has(row.seat.token)
    ? { id: row.id, color: row.color, token: row.seat.token }
    : undefined;
}

async function findInList({ game, refused, held }: SeatSearch): Promise<Finding> {
  let row = await fetchRow(game, held);
  // Another of the player's devices that replaces a link adds the seat again at once.
  const delays = !row?.lost ? LISTING_DELAYS : held ? LISTING_DELAYS.slice(0, 1) : [];
  for (const delay of delays) {
    if (!row || seatOf(row, refused) || (game.result && row.seat) || isErased(game)) break;
    await new Promise((resolve) => setTimeout(resolve, delay));
    row = await readListedGame(game.id, held);
  }
  return { seat: seatOf(row, refused), why: row?.lost ? new PageError("seatLost.lost") : undefined };
}

const keyLoss = (): Finding => (currentIdentity().status === "refused" ? { why: new PageError("seatLost.key") } : {});

/** Looks among the games of this browser's player. */
export async function findSeat(search: SeatSearch): Promise<Finding> {
  // Erased storage looks like a first visit. A tab that has had its seat was not erased, and may have been forgotten.
  if (!search.held && currentIdentity().status === "unknown") {
    await readCookie();
    changeIdentity({ type: "watchedWithoutKey" });
  }
  const key = playerKey();
  if (!key) return search.held ? keyLoss() : {};
  if (!search.held && isKnownAsOthers(search.game)) return {};
  try {
    const finding = await findInList(search);
    if (key !== playerKey()) return {};
    if (finding.seat) markOffered([finding.seat], true);
    return finding;
  } catch (error) {
    if (!hasCode(error, "unauthorized")) throw error;
    // If this browser is replacing the key, the new one starts another search.
    return keyLoss();
  }
}
