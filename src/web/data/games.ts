// Which games this browser has, as last known, and in which order. A game is _listed_ if it is in its player's list,
// and _loose_ if the browser only holds its seat: another player's, for instance, or one that ended long ago.
import { batch, type ReadableAtom } from "nanostores";
import type { Game, MyGames } from "../../api/index.ts";
import { type Color, opponent } from "../../engine/index.ts";
import { gameAsSeen } from "../../game/avoidance.ts";
import { MINUTE } from "../../game/limits.ts";
import { summaryOf } from "../../game/summary.ts";
import { isTurnOf } from "../../game/view.ts";
import { playerKey } from "./identity.ts";
import { forgetPushOf } from "./push-renewal.ts";
import { allSeats, forgetSeat, keepSeat, pathToSeat, type SavedSeat, seatsIn, wasOffered } from "./seats.ts";
import { fromStorage, load, save, storedKeys } from "./storage.ts";
import type { KnownGame, KnownList } from "./stored-shapes.ts";
import { noteTurns } from "./turns.ts";

/** For this long, what was read is shown or used as it is. */
export const RECENT = 10 * MINUTE;

const GROUPS = ["waiting", "others", "lost", "finished", "gone"] as const;
export type Group = (typeof GROUPS)[number];

export interface ListEntry {
  id: string;
  color: Color;
  token?: string;
  /** It is missing if the game has not been read. */
  known?: KnownGame;
  /** The site does not have the game. */
  gone: boolean;
  /** It is a loose game that may have moved on. */
  outdated: boolean;
  group: Group;
}

const seatName = ({ game, color }: KnownGame): string => game.id + color;

const waitsForMe = ({ game, color, lost }: KnownGame): boolean =>
  !lost && (isTurnOf(game, color) || game.offer?.by === opponent(color));

/** What was listed for another key is not this player's to see. */
export function knownList(): KnownList {
  const [key, list = { games: [] }] = [playerKey(), load("list")];
  return list.key === key ? list : { key, games: list.games.filter(({ listed }) => !listed), gone: list.gone };
}

function keepList(list: KnownList): void {
  // A device that was just forgotten stays clean.
  const isBlank = list.games.length === 0 && !list.mutes && !list.readAt && !list.gone?.length;
  save("list", isBlank ? undefined : list);
  const turns = list.games.map((known) => ({
    id: known.game.id,
    version: known.game.version,
    waits: waitsForMe(known),
  }));
  noteTurns(turns).catch(() => undefined);
}

/** Drops the loose games whose seats are no longer here, which the badge would count. */
export function keepHeldGames(list = knownList()): void {
  const seats = allSeats();
  const held = new Set(seats.map(({ id, color }) => id + color));
  const games = list.games.filter((known) => known.listed || held.has(seatName(known)));
  keepList({ ...list, games, gone: list.gone?.filter((id) => seats.some((seat) => seat.id === id)) });
}

/** Takes note of a game as its seat has just seen it, which may be newer than the server's list. */
export function noteGame(game: Game, color: Color, news: Partial<Pick<KnownGame, "lost" | "mutedAs">> = {}): void {
  // The list stays whole even if its key is refused for now, as before a restore.
  const list = load("list") ?? { games: [] };
  const old = list.games.find((known) => seatName(known) === game.id + color);
  if (old && old.game.version > game.version) return;
  const seat = { ...old, lost: false, ...news };
  const noted = { ...seat, game: summaryOf(gameAsSeen(game, color, seat)), color, seenAt: Date.now() };
  const games = [...list.games.filter((known) => known !== old), noted];
  keepList({ ...list, games, gone: list.gone?.filter((id) => id !== game.id) });
}

/** Takes note that the site does not have a game. It goes last among those, which take turns at being looked for. */
export function noteGone(id: string): void {
  const { games, gone = [], ...list } = knownList();
  const others = gone.filter((other) => other !== id);
  keepList({ ...list, games: games.filter(({ game, listed }) => listed || game.id !== id), gone: [...others, id] });
}

export const noteNoneGone = (): void => keepList({ ...knownList(), gone: [] });

/**
 * A token that the server has not been shown, or that came while the list was on its way, may be newer than the
 * list's and the only copy, so it stays. `before` has the seats that were held when the list was asked for.
 */
function keepListedToken(listed: SavedSeat, before: SavedSeat[]): void {
  const held = seatsIn(listed.id).find(({ color }) => color === listed.color);
  const isReplaceable = held && wasOffered(held) && before.some(({ token }) => token === held.token);
  if (!held || held.token === listed.token || isReplaceable) keepSeat(listed, true);
}

/** Takes note of rows of the player's list. That list may lag, so a newer game stays. */
function noteRows(page: MyGames, before: SavedSeat[], isDropped: (listed: KnownGame) => boolean, paging: object): void {
  const [list, now] = [knownList(), Date.now()];
  const old = new Map(list.games.map((known) => [seatName(known), known]));
  const games = new Map([...old].filter(([, known]) => !(known.listed && isDropped(known))));
  batch(() => {
    for (const { color, yourTurn: _, lost, seat, opponent, score, ...game } of page.games) {
      const held = old.get(game.id + color)?.game;
      const newest = held && held.version > game.version ? held : game;
      games.set(game.id + color, {
        game: newest,
        color,
        lost,
        listed: true,
        opponentId: opponent?.id,
        score,
        seenAt: now,
      });
      if (seat) keepListedToken({ id: game.id, color, token: seat.token }, before);
    }
    // The name may have been changed on another device.
    save("name", page.name);
    keepHeldGames({ ...list, games: [...games.values()], mutes: page.mutes, ...paging });
  });
}

/** The first page replaces what was listed, and later ones add to it. */
export const notePage = (page: MyGames, before: SavedSeat[], isFirst: boolean): void =>
  noteRows(page, before, () => isFirst, { next: page.next, ...(isFirst && { readAt: Date.now() }) });

/** A game that is no longer among those in progress has ended, though it is not known how. */
export const noteGamesInProgress = (page: MyGames, before: SavedSeat[]): void =>
  noteRows(page, before, ({ game, lost }) => !page.next && game.status === "playing" && !lost, {
    partReadAt: Date.now(),
  });

export const noteOneGame = (page: MyGames, before: SavedSeat[]): void => noteRows(page, before, () => false, {});

export const noteMutes = (): void => keepList({ ...knownList(), mutes: true });

/** Leaves nothing of a game in this browser, unless the browser also holds its other seat. */
export function forgetGame({ id, color, token }: ListEntry): void {
  batch(() => {
    if (token) forgetSeat({ id, color, token });
    keepHeldGames();
    if (seatsIn(id).length > 0) return;
    for (const key of storedKeys()) if (key.split(/[./]/).includes(id)) save(key, undefined);
    if (load("lastGame")?.includes(id)) save("lastGame", undefined);
    void forgetPushOf(id);
  });
}

function groupOf(known: KnownGame | undefined, gone: boolean): Group {
  if (gone) return "gone";
  if (known && waitsForMe(known)) return "waiting";
  if (known?.game.result) return "finished";
  return known?.lost ? "lost" : "others";
}

const NEVER = Number.MAX_SAFE_INTEGER;

/** The nearest deadline first, then games with none, then the finished from the newest. */
function inOrder(a: ListEntry, b: ListEntry): number {
  const group = (entry: ListEntry): number => GROUPS.indexOf(entry.group);
  const deadline = ({ known }: ListEntry): number => Date.parse(known?.game.deadline ?? "") || NEVER;
  const end = ({ known, gone }: ListEntry): number => (gone ? 0 : Date.parse(known?.game.finishedAt ?? "") || NEVER);
  return group(a) - group(b) || deadline(a) - deadline(b) || end(b) - end(a) || a.id.localeCompare(b.id);
}

export function listEntries(): ListEntry[] {
  const [list, now] = [knownList(), Date.now()];
  const games = new Map(list.games.map((known) => [seatName(known), known]));
  const seats = new Map<string, Pick<ListEntry, "id" | "color" | "token">>();
  for (const { game, color, listed } of list.games) if (listed) seats.set(game.id + color, { id: game.id, color });
  for (const seat of allSeats()) {
    // While the list has further pages, a seat that is not known may be on one of them.
    if (games.has(seat.id + seat.color) || !list.next) seats.set(seat.id + seat.color, seat);
  }
  const entries = [...seats].map(([name, seat]): ListEntry => {
    const gone = !games.get(name)?.listed && !!list.gone?.includes(seat.id);
    const known = gone ? undefined : games.get(name);
    const outdated = known ? !known.listed && !known.game.result && now - known.seenAt > RECENT : !gone;
    return { ...seat, known, gone, outdated, group: groupOf(known, gone) };
  });
  return entries.sort(inOrder);
}

export interface MyGamesView extends Omit<KnownList, "games"> {
  entries: ListEntry[];
}

export const myGames: ReadableAtom<MyGamesView> = fromStorage(() => {
  const { games: _, ...list } = knownList();
  return { ...list, entries: listEntries() };
});

/** The games that were `skipped` come last, in that order. */
export const waitingElsewhere = (entries: ListEntry[], id: string, skipped: readonly string[] = []): ListEntry[] =>
  entries
    .filter(
      (entry) =>
        entry.group === "waiting" && entry.id !== id && entry.token && !entry.outdated && !entry.known?.game.result,
    )
    .sort((a, b) => skipped.indexOf(a.id) - skipped.indexOf(b.id));

export const pathToGame = ({ id, color, token }: ListEntry): string =>
  token ? pathToSeat({ id, color, token }) : `/g/${id}`;
