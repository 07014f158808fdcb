import { type Color, opponent } from "../engine/index.ts";
import { PRIVATE_LIFE } from "./limits.ts";
import { type Game, isTurnOf } from "./view.ts";

/** As much of a game as a list shows. It does not grow with the game. */
export type GameSummary = Omit<
  Game,
  | "start"
  | "moves"
  | "legalMoves"
  | "listed"
  | "banks"
  | "createdAt"
  | "lastOffer"
  | "earlierOffers"
  | "odds"
  | "credited"
  | "rules"
> & {
  lastMove: string | null;
};

export function summaryOf({
  start,
  moves,
  legalMoves,
  listed,
  banks,
  createdAt,
  lastOffer,
  earlierOffers,
  odds,
  credited,
  rules,
  ...kept
}: Game): GameSummary {
  return { ...kept, lastMove: moves.at(-1) ?? null };
}

const LATEST = 99_999_999_999_999;

/**
 * Sorts a player's seats: first those that wait for them and then the others, each by deadline; then the finished
 * and the lost, last changed first.
 */
export function sortKeyOf(game: GameSummary, color: Color, lost: boolean, changedAt: number): string {
  const waits = isTurnOf(game, color) || game.offer?.by === opponent(color);
  const deadline = game.deadline ? Date.parse(game.deadline) : LATEST;
  const [group, time] = lost || game.result ? [2, LATEST - changedAt] : [waits ? 0 : 1, deadline];
  return `${group}${String(time).padStart(14, "0")}-${game.id}-${color[0]}`;
}

/** Whether the game's room has been erased, and every seat's token with it. */
export const isErased = ({ finishedAt }: Pick<Game, "finishedAt">): boolean =>
  Date.now() >= Date.parse(finishedAt ?? "") + PRIVATE_LIFE;
