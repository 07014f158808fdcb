// A tournament's ratings. A result only adds to the score between its two players, and the ratings are worked out
// from those scores when someone next needs them. So neither step grows with the games played.

import { FIRST_RATING, type Meeting, type Rating, ratingsOf } from "../../tournament/ratings.ts";
import { whiteScore } from "../../tournament/standings.ts";
import type { Document } from "../objects/storage.ts";
import { changeEntrants, firstSelves } from "./roster.ts";
import { editionOf, type Pairing, type Reading, rosterOf, type TournamentTransaction } from "./state.ts";

const RATINGS: Document<Rating[]> = { name: "ratings", format: 3, keptInMemory: true };

/** By two entrants' ids, the lower first: what the first has scored, in how many games. */
type Scores = Record<string, [score: number, games: number]>;

/** The scores are spread over this many documents, so that a result rewrites a small one. */
const PARTS = 8;

const scoresAt = (part: number): Document<Scores> => ({ name: `scores ${part}`, format: 4 });

function addScores(tx: TournamentTransaction, games: Pairing[], sign: 1 | -1): void {
  const rated = games.filter(({ isRated, result }) => isRated && whiteScore(result) !== undefined);
  const byPart = Map.groupBy(rated, ({ white, black }) => (white.charCodeAt(0) + black.charCodeAt(0)) % PARTS);
  for (const [part, ofPart] of byPart) {
    const scores = tx.documents.read(scoresAt(part)) ?? {};
    for (const { white, black, result } of ofPart) {
      const pair = [white, black].sort().join(" ");
      const [score, count] = scores[pair] ?? [0, 0];
      scores[pair] = [score + sign * (white < black ? whiteScore(result)! : 1 - whiteScore(result)!), count + sign];
    }
    tx.documents.write(scoresAt(part), scores);
    tx.state.ratings = "stale";
  }
}

/** Adds up, once, the editions that an earlier release played. It must come before any change to them. */
export function countEarlierEditions(tx: TournamentTransaction): void {
  if (tx.state.ratings !== "uncounted") return;
  tx.state.ratings = "stale";
  for (const index of tx.state.editions.keys()) {
    const { groups } = editionOf(tx, index + 1);
    addScores(
      tx,
      groups.flatMap(({ games }) => games),
      1,
    );
    noteStarted(
      tx,
      index + 1,
      groups.flatMap(({ entrants }) => entrants),
    );
  }
}

/** These entrants are now in an edition that has started, and so have a rating. */
export function noteStarted(tx: TournamentTransaction, edition: number, ids: string[]): void {
  changeEntrants(tx, ids, (entrant) => (entrant.lastStarted = edition));
  outdateRatings(tx);
}

export function outdateRatings({ state }: TournamentTransaction): void {
  state.ratings ??= "stale";
}

/** Counts a game, or with a sign of -1 takes it off again. */
export const rateGame = (tx: TournamentTransaction, game: Pairing, sign: 1 | -1): void => addScores(tx, [game], sign);

export function refreshRatings(tx: TournamentTransaction): void {
  countEarlierEditions(tx);
  if (!tx.state.ratings) return;
  const roster = rosterOf(tx);
  const first = firstSelves(roster);
  const meetings = Array.from({ length: PARTS }, (_, part) => Object.entries(tx.documents.read(scoresAt(part)) ?? {}))
    .flat()
    .flatMap(([pair, [score, games]]): Meeting[] => {
      const [one, other] = pair.split(" ").map((id) => first.get(id)!);
      return one === other || games === 0 ? [] : [[one!, other!, score, games]];
    });
  const rated = new Set(roster.flatMap(({ id, lastStarted }) => (lastStarted ? first.get(id)! : [])));
  tx.documents.write(RATINGS, ratingsOf([...rated], meetings));
  tx.state.ratings = undefined;
}

/** As they were last worked out. */
export const ratingsIn = ({ documents }: Reading): Rating[] => documents.read(RATINGS) ?? [];

/** Gives each entrant's rating as it stands now. */
export function currentRatings(tx: TournamentTransaction): (entrant: string) => number {
  refreshRatings(tx);
  const first = firstSelves(rosterOf(tx));
  const ratings = new Map(ratingsIn(tx).map(({ entrant, rating }) => [entrant, rating]));
  return (entrant) => ratings.get(first.get(entrant)!) ?? FIRST_RATING;
}
