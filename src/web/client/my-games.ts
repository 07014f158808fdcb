// Which games this browser has, and in which order. A game is _listed_ if it is in its player's list, and
// _loose_ if the browser only holds its seat: another player's, for instance, or one that ended long ago.
import type { MyGames } from "../../api/index.ts";
import type { Color } from "../../engine/index.ts";
import { SECOND } from "../../game/limits.ts";
import { summaryOf } from "../../game/summary.ts";
import { keepList, storedList, waitsForMe } from "./known-games.ts";
import { playerKey } from "./player.ts";
import { allSeats, forgetSeat, pathTo } from "./seats.ts";
import { load } from "./storage.ts";
import type { KnownGame, KnownList } from "./stored-shapes.ts";

/** For this long, what was read is shown or used as it is. */
export const RECENT = 600 * SECOND;

const GROUPS = ["waiting", "others", "lost", "finished"] as const;
export type Group = (typeof GROUPS)[number];

export interface ListEntry {
  id: string;
  color: Color;
  token?: string;
  /** Missing if it has not been read. */
  known?: KnownGame;
  gone: boolean;
  /** A loose game that may have moved on. */
  outdated: boolean;
  group: Group;
}

const nameOf = ({ game, color }: KnownGame): string => game.id + color;

/** What was listed for another key is not this player's to see. */
export function knownList(): KnownList {
  const [key, stored] = [playerKey(), storedList()];
  return stored.key === key ? stored : { key, games: stored.games.filter(({ listed }) => !listed), gone: stored.gone };
}

/** The first page replaces what was listed, and later ones add to it. The server's list may lag, so a newer game stays. */
export function withPage(list: KnownList, page: MyGames, first: boolean, now: number): KnownList {
  const before = new Map(list.games.map((known) => [nameOf(known), known]));
  const games = new Map([...before].filter(([, { listed }]) => !(first && listed)));
  for (const { color, yourTurn: _, lost, seat: __, ...game } of page.games) {
    const held = before.get(game.id + color)?.game;
    const newest = held && held.version > game.version ? held : game;
    games.set(game.id + color, { game: newest, color, lost, listed: true, seenAt: now });
  }
  return { ...list, games: [...games.values()], next: page.next, readAt: first ? now : list.readAt };
}

function groupOf(known: KnownGame | undefined, gone: boolean): Group {
  if (gone) return "finished";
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

/** The first release kept a copy of each game that had ended long ago. */
function releasedCopy(id: string, color: Color): KnownGame | undefined {
  const game = load(`over.${id}`);
  return game && { game: summaryOf(game), color, lost: false, seenAt: 0 };
}

export function entriesOf(list: KnownList, now = Date.now()): ListEntry[] {
  const games = new Map(list.games.map((known) => [nameOf(known), known]));
  const seats = new Map<string, Pick<ListEntry, "id" | "color" | "token">>();
  for (const { game, color, listed, token } of list.games) {
    if (listed) seats.set(game.id + color, { id: game.id, color, token });
  }
  for (const seat of allSeats()) {
    // While the list has further pages, a seat that is not known may be on one of them.
    if (games.has(seat.id + seat.color) || !list.next) seats.set(seat.id + seat.color, seat);
  }
  const entries = [...seats].map(([name, seat]): ListEntry => {
    const gone = !games.get(name)?.listed && !!list.gone?.includes(seat.id);
    const known = gone ? undefined : (games.get(name) ?? releasedCopy(seat.id, seat.color));
    const outdated = known ? !known.listed && !known.game.result && now - known.seenAt > RECENT : !gone;
    return { ...seat, known, gone, outdated, group: groupOf(known, gone) };
  });
  return entries.sort(inOrder);
}

export const waitingElsewhere = (list: KnownList, id: string): ListEntry[] =>
  entriesOf(list).filter((entry) => entry.group === "waiting" && entry.id !== id && entry.token);

export const pathOf = ({ id, color, token }: ListEntry): string => (token ? pathTo({ id, color, token }) : `/g/${id}`);

/** Drops the loose games whose seats are no longer here, which the badge would count. */
export function keepHeldGames(list: KnownList): void {
  const seats = allSeats();
  const held = new Set(seats.map(({ id, color }) => id + color));
  const games = list.games.filter((known) => known.listed || held.has(nameOf(known)));
  keepList({ ...list, games, gone: list.gone?.filter((id) => seats.some((seat) => seat.id === id)) });
}

export function forgetGame({ id, color, token }: ListEntry): void {
  if (token) forgetSeat({ id, color, token });
  keepHeldGames(knownList());
}
