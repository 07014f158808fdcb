// What is particular to a rolling edition: who is free, their new games, and totals that a result only adds to.

import { FINISHED_GAMES_SHOWN, MAX_ROLLING_GAMES, REPEAT_WAIT } from "../../game/limits.ts";
import { type Free, type Meetings, pairFree } from "../../tournament/rolling.ts";
import { playedIn } from "../../tournament/standings.ts";
import type { Owner } from "../objects/shapes.ts";
import type { Document } from "../objects/storage.ts";
import { eitherBlocks } from "../people.ts";
import { randomId } from "../secrets.ts";
import { currentRatings } from "./ratings.ts";
import type { Edition, Pairing, Reading, TournamentTransaction } from "./state.ts";
import { changeEdition, editionOf, gamesAtOnce, isPairing, latestOf } from "./state.ts";

/** Gives an entrant a row in an edition that has started, or lets one who had left wait afresh. */
export function addRow({ totals, groups }: Edition, id: string): void {
  const row = totals!.rows[id] ?? { points: 0, wins: 0, games: 0, begun: 0, whites: 0 };
  totals!.rows[id] = { ...row, since: Date.now() };
  if (!groups[0]!.entrants.includes(id)) groups[0]!.entrants.push(id);
}

export function startRolling(edition: Edition): void {
  edition.totals = { rows: {}, met: {}, begun: 0, setAside: 0 };
  edition.groups = [{ entrants: [], games: [] }];
  for (const id of edition.entrants) addRow(edition, id);
}

const opponentsNow = ({ groups }: Edition, id: string): string[] =>
  groups[0]!.games.flatMap(({ white, black, result }) =>
    result ? [] : white === id ? black : black === id ? white : [],
  );

const activeIn = ({ entrants, left, resting }: Edition): string[] =>
  entrants.filter((id) => !left.includes(id) && !resting?.[id]);

/** Those who are free as far as the tournament knows. Their players may know better. */
export function withRoomForGame(reading: Reading): string[] {
  if (!isPairing(reading)) return [];
  const edition = editionOf(reading, latestOf(reading));
  return activeIn(edition).filter((id) => opponentsNow(edition, id).length < gamesAtOnce(reading));
}

function keyOf({ entrants }: Edition, one: string, other: string): { key: string; isFirst: boolean } {
  const [first, second] = [entrants.indexOf(one), entrants.indexOf(other)];
  return { key: `${Math.min(first, second)} ${Math.max(first, second)}`, isFirst: first < second };
}

const meetingsIn =
  (edition: Edition): Meetings =>
  (one, other) => {
    const { key, isFirst } = keyOf(edition, one, other);
    const [games, whites] = edition.totals!.met[key] ?? [0, 0];
    return { games, whites: isFirst ? whites : games - whites };
  };

function begin(edition: Edition, white: string, black: string): void {
  const { rows, met } = edition.totals!;
  const { key, isFirst } = keyOf(edition, white, black);
  const [games, whites] = met[key] ?? [0, 0];
  met[key] = [games + 1, whites + Number(isFirst)];
  rows[white]!.whites++;
  for (const id of [white, black]) Object.assign(rows[id]!, { begun: rows[id]!.begun + 1, since: Date.now() });
  edition.totals!.begun++;
  edition.groups[0]!.games.push({ id: randomId(), white, black, result: null, isOpening: true });
}

/** Pairs those of these entrants who are free, and notes when that may next be worth trying. `owners` has their players. */
export function pairNow(tx: TournamentTransaction, owners: Map<string, Owner>): void {
  const { state } = tx;
  const [now, number] = [Date.now(), latestOf(tx)];
  const ids = withRoomForGame(tx).filter((id) => owners.has(id));
  state.pairAt = undefined;
  if (ids.length < 2) return;
  const awayUntil = (id: string): number => (!state.terms.quick && owners.get(id)!.vacation?.until) || 0;
  const ratingOf = currentRatings(tx);
  changeEdition(tx, number, (edition) => {
    const { rows, begun } = edition.totals!;
    const active = activeIn(edition);
    function repeatAt(id: string): number {
      const { last } = rows[id]!;
      const areOthersResting = active.every((other) => other === id || other === last?.opponent);
      return last && !areOthersResting ? last.at + REPEAT_WAIT[state.terms.quick ? "quick" : "slow"] : 0;
    }
    function asFree(id: string): Free {
      const { since, whites, last } = rows[id]!;
      const playing = opponentsNow(edition, id);
      const blocked = ids.filter((other) => eitherBlocks(owners.get(id), owners.get(other)));
      const tooSoon = repeatAt(id) > now ? last!.opponent : undefined;
      const places = gamesAtOnce(tx) - playing.length;
      return { id, since, whites, places, rating: ratingOf(id), barred: [...playing, ...blocked], tooSoon };
    }
    const free = ids.filter((id) => awayUntil(id) <= now).map(asFree);
    const pairs = pairFree(free, meetingsIn(edition), Math.random).slice(0, MAX_ROLLING_GAMES - begun);
    for (const [white, black] of pairs) begin(edition, white, black);
    const waiting = ids.filter((id) => opponentsNow(edition, id).length < gamesAtOnce(tx));
    const times = waiting.flatMap((id) => [repeatAt(id), awayUntil(id)]).filter((time) => time > now);
    if (waiting.length > 1 && times.length > 0) state.pairAt = Math.min(...times);
    if (edition.totals!.begun >= MAX_ROLLING_GAMES) state.editions[number - 1]!.endsAt = now;
    if (pairs.length === 0) return;
    // No room may open for a game that a restart would forget.
    tx.mustSave = true;
    tx.outbox.add({ kind: "syncRooms", edition: number, group: 0 });
  });
}

/** Adds a game's result to its players' rows, or with a sign of -1 takes it off again. */
export function addToRows({ totals }: Edition, game: Pairing, sign: 1 | -1): void {
  for (const [white, black, score] of playedIn([game])) {
    for (const [id, points] of [
      [white, score],
      [black, 1 - score],
    ] as const) {
      const row = totals!.rows[id]!;
      row.points += sign * points;
      row.wins += sign * Number(points === 1);
      row.games += sign;
    }
  }
}

const GAMES_A_DOCUMENT = 100;

/** The ids of the games that are no longer shown, for the edition's records. */
const earlierGames = (edition: number, index: number): Document<string[]> => ({
  name: `games ${edition} ${Math.floor(index / GAMES_A_DOCUMENT)}`,
  format: 4,
});

/** A game has just ended. Its players wait from now, unless they had room already, and the oldest result makes way for it. */
export function noteEnd(tx: TournamentTransaction, number: number, edition: Edition, game: Pairing): void {
  const [totals, group] = [edition.totals!, edition.groups[0]!];
  for (const [id, opponent] of [
    [game.white, game.black],
    [game.black, game.white],
  ] as const) {
    const row = totals.rows[id]!;
    row.last = { opponent, at: Date.now() };
    if (opponentsNow(edition, id).length === gamesAtOnce(tx) - 1) row.since = Date.now();
  }
  const others = group.games.filter((other) => other !== game);
  const ended = [...others.filter(({ result }) => result), game];
  if (ended.length > FINISHED_GAMES_SHOWN) {
    const document = earlierGames(number, totals.setAside++);
    tx.documents.write(document, [...(tx.documents.read(document) ?? []), ended.shift()!.id]);
  }
  group.games = [...ended, ...others.filter(({ result }) => !result)];
}

/** Every game of an edition of either format. */
export function gameIdsOf(reading: Reading, number: number): string[] {
  const { groups, totals } = editionOf(reading, number);
  const ids: string[] = [];
  while (ids.length < (totals?.setAside ?? 0)) ids.push(...reading.documents.read(earlierGames(number, ids.length))!);
  return [...ids, ...groups.flatMap(({ games }) => games.map(({ id }) => id))];
}
