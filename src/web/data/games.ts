// The player's list of games, as this browser last saw it.
import { batch, type ReadableAtom } from "nanostores";
import type { Game, MyGames } from "../../api/index.ts";
import { type Color, opponent } from "../../engine/index.ts";
import { gameAsSeen } from "../../game/avoidance.ts";
import { summaryOf, waitsFor } from "../../game/summary.ts";
import { changeIdentity, playerKey } from "./identity.ts";
import { dropPass, passesIn, type SeatId } from "./passes.ts";
import { fromStorage, load, save } from "./storage.ts";
import type { KnownGame, KnownList } from "./stored-shapes.ts";
import { noteTurns } from "./turns.ts";

const GROUPS = ["waiting", "others", "lost", "finished"] as const;
export type Group = (typeof GROUPS)[number];

const seatName = ({ game, color }: KnownGame): string => game.id + color;

export function groupOf({ game, color, lost }: KnownGame): Group {
  if (!lost && waitsFor(game, color)) return "waiting";
  if (game.result) return "finished";
  return lost ? "lost" : "others";
}

const NEVER = Number.MAX_SAFE_INTEGER;

/** The nearest deadline first, then games with none, then the finished from the newest. */
function inOrder(a: KnownGame, b: KnownGame): number {
  const group = (known: KnownGame): number => GROUPS.indexOf(groupOf(known));
  const deadline = ({ game }: KnownGame): number => Date.parse(game.deadline ?? "") || NEVER;
  const end = ({ game }: KnownGame): number => Date.parse(game.finishedAt ?? "") || NEVER;
  return group(a) - group(b) || deadline(a) - deadline(b) || end(b) - end(a) || a.game.id.localeCompare(b.game.id);
}

/** What was listed for another key is not this player's to see. */
export function knownList(): KnownList {
  const [key, list] = [playerKey(), load("games")];
  return key && list?.key === key ? { ...list, games: list.games.toSorted(inOrder) } : { key, games: [] };
}

export const myGames: ReadableAtom<KnownList> = fromStorage(knownList);

/** The player's seats in a game, as far as is known. One that waits for them comes first. */
export const ownSeatsIn = (id: string): KnownGame[] =>
  knownList().games.filter(({ game, lost }) => game.id === id && !lost);

/** A game with the names that the player's own list has, where a muted opponent keeps their old one. */
export function withKnownNames(game: Game): Game {
  const [own] = ownSeatsIn(game.id);
  if (!own || !(knownList().mutes || own.mutedAs !== undefined)) return game;
  return gameAsSeen(game, own.color, { mutedAs: own.game.players[opponent(own.color)]?.name });
}

/** Whether the last player of this browser had a seat in a game, even if their key is refused now. */
export const wasOwnGame = (id: string): boolean => !!load("games")?.games.some(({ game }) => game.id === id);

function keepList(list: KnownList): void {
  // A device that was just forgotten stays clean.
  if (!list.key) return;
  save("games", list);
  const turns = list.games.map((known) => ({
    id: known.game.id,
    version: known.game.version,
    waits: groupOf(known) === "waiting",
  }));
  noteTurns(turns).catch(() => undefined);
}

/** Takes note of a game as the player's own seat has just seen it, which may be newer than the server's list. */
export function noteGame(game: Game, color: Color, news: Pick<KnownGame, "mutedAs" | "unread"> = {}): void {
  const list = knownList();
  const old = list.games.find((known) => seatName(known) === game.id + color);
  if (old && old.game.version > game.version) return;
  // A row that was read before anyone joined says nothing of the opponent.
  const hasBegun = old?.game.status === "waiting" && game.status !== "waiting";
  const seat = { ...(hasBegun ? {} : old), ...news, lost: false };
  const noted = { ...seat, game: summaryOf(gameAsSeen(game, color, seat)), color, seenAt: Date.now() };
  keepList({ ...list, games: [...list.games.filter((known) => known !== old), noted] });
}

/** Takes note of rows of the player's list. That list may lag, so a newer game stays. */
function noteRows(page: MyGames, isDropped: (known: KnownGame) => boolean, paging: Partial<KnownList>): void {
  const [list, seenAt] = [knownList(), Date.now()];
  const old = new Map(list.games.map((known) => [seatName(known), known]));
  const games = new Map([...old].filter(([, known]) => !isDropped(known)));
  batch(() => {
    for (const { color, yourTurn: _, lost, seat: __, opponent: other, score, unread, ...listed } of page.games) {
      const { game: held, mutedAs } = old.get(listed.id + color) ?? {};
      const game = held && held.version > listed.version ? held : listed;
      const against = { opponentId: other?.id ?? null, isOpponentBlocked: other?.blocked, score };
      games.set(game.id + color, { game, color, lost, ...against, unread, mutedAs, seenAt });
      if (!lost) dropPass({ id: game.id, color });
    }
    // These may have been changed on another device.
    save("name", page.name);
    changeIdentity({ type: "channelsSeen", key: list.key ?? "", notified: page.notified });
    const tournamentNames = { ...list.tournamentNames, ...page.tournamentNames };
    keepList({
      ...list,
      tournamentNames,
      games: [...games.values()],
      mutes: page.mutes,
      channelsOff: page.channelsOff,
      ...paging,
    });
  });
}

/** The first page replaces what was listed, and later ones add to it. */
export const notePage = (page: MyGames, isFirst: boolean): void =>
  noteRows(page, () => isFirst, {
    next: page.next,
    ...(isFirst && { readAt: Date.now() }),
  });

/** A game that is no longer among those in progress has ended, though it is not known how. */
export const noteGamesInProgress = (page: MyGames): void =>
  noteRows(page, ({ game, lost }) => !page.next && game.status === "playing" && !lost, { partReadAt: Date.now() });

export const noteOneGame = (page: MyGames): void => noteRows(page, () => false, {});

export const noteMutes = (): void => keepList({ ...knownList(), mutes: true });

/** The page of a seat. It names the side only if this browser could open the other too. */
export function pathToSeat({ id, color }: SeatId): string {
  const hasOther = [...ownSeatsIn(id), ...passesIn(id)].some((seat) => seat.color !== color);
  return `/g/${id}${hasOther ? `#color=${color}` : ""}`;
}
