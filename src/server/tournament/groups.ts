// What is particular to all-play-all: the draw, and the games that count for nobody.

import { drawGroups, pairingsOf } from "../../tournament/pairings.ts";
import { randomId } from "../secrets.ts";
import type { Edition, Group, Pairing } from "./state.ts";

/** The games get their ids here, in one transaction, so that no repeat can open one twice. */
export const draw = (entrants: string[], ratingOf: (entrant: string) => number): Group[] =>
  drawGroups(entrants, ratingOf, Math.random).map((group) => ({
    entrants: group,
    games: pairingsOf(group).map(([white, black]) => ({ id: randomId(), white, black, result: null })),
    toOpen: "new",
  }));

export const gamesOf = ({ groups }: Edition, entrant: string): Pairing[] =>
  groups.flatMap(({ games }) => games.filter(({ white, black }) => white === entrant || black === entrant));

/** Someone who goes with fewer than half of their games finished decides nothing. */
export function voidIfEarly(edition: Edition, leaver: string): void {
  const games = gamesOf(edition, leaver);
  if (2 * games.filter(({ result }) => result).length < games.length) for (const game of games) game.void = true;
}

/** An earlier release did not note whether White had moved. But Black can win on time unmoved only if White has not. */
const hasWhiteMoved = ({ isRated, isUnplayed, result }: Pairing): boolean =>
  !!isRated || !(isUnplayed || (result?.reason === "timeout" && result.winner === "black"));

/** Nobody scores without playing. */
export function voidWinsOfAbsent(edition: Edition): void {
  for (const entrant of edition.entrants) {
    const games = gamesOf(edition, entrant);
    if (games.some((game) => (game.white === entrant ? hasWhiteMoved(game) : game.isRated))) continue;
    for (const game of games) if (game.result?.winner && game[game.result.winner] === entrant) game.void = true;
  }
}
