import { type Color, opponent } from "../engine/index.ts";
import { PRIVATE_LIFE } from "./limits.ts";
import { type Game, isTurnOf } from "./view.ts";

/** As much of a game as a list shows. It does not grow with the game. */
export type GameSummary = Omit<
  Game,
  | "start"
  | "moves"
  | "moveTimes"
  | "legalMoves"
  | "listed"
  | "banks"
  | "createdAt"
  | "lastOffer"
  | "earlierOffers"
  | "odds"
  | "crowd"
  | "credited"
  | "rules"
  | "unavailable"
> & {
  lastMove: string | null;
};

export function summaryOf({
  start,
  moves,
  moveTimes,
  legalMoves,
  listed,
  banks,
  createdAt,
  lastOffer,
  earlierOffers,
  odds,
  crowd,
  credited,
  rules,
  unavailable,
  ...kept
}: Game): GameSummary {
  return { ...kept, lastMove: moves.at(-1) ?? null };
}

const LATEST = 99_999_999_999_999;

/** Whether it is this side's turn, or an offer waits for their answer. */
export const waitsFor = (game: Pick<Game, "status" | "turn" | "offer">, color: Color): boolean =>
  isTurnOf(game, color) || game.offer?.by === opponent(color);

/**
 * Sorts a player's seats: first those that wait for them and then the others, each by deadline; then the finished,
 * last changed first.
 */
export function sortKeyOf(game: GameSummary, color: Color, changedAt: number): string {
  const deadline = game.deadline ? Date.parse(game.deadline) : LATEST;
  const [group, time] = game.result ? [2, LATEST - changedAt] : [waitsFor(game, color) ? 0 : 1, deadline];
  return `${group}${String(time).padStart(14, "0")}-${game.id}-${color[0]}`;
}

/** Whether the game's room has been erased, and every seat's token with it. */
export const isErased = ({ finishedAt }: Pick<Game, "finishedAt">): boolean =>
  Date.now() >= Date.parse(finishedAt ?? "") + PRIVATE_LIFE;
