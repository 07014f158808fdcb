import { type Color, formatMove, legalMoves, type Position } from "../engine/index.ts";
import { positionOf } from "./history.ts";
import { SECOND } from "./limits.ts";
import type { Rules } from "./match.ts";
import {
  type Clock,
  type ComputerLevel,
  type Crowd,
  type EndedOffer,
  isCrowdsTurn,
  isPlaying,
  type Match,
  type Offer,
  type Result,
  type Seat,
  turnOf,
  type Votes,
} from "./match.ts";
import type { Odds } from "./odds.ts";
import { tallyOf } from "./tally.ts";

export interface CrowdView extends Pick<Crowd, "color" | "seconds" | "votesPerNetwork"> {
  votes: Votes[];
  closesAt: string | null;
  /** How each vote ended, once the game is over. */
  tallies?: Votes[][];
}

/** A game as everyone may see it. */
export interface Game {
  id: string;
  version: number;
  status: "waiting" | "playing" | "finished";
  players: Record<Color, { name: string; bot?: true; computer?: ComputerLevel; crowd?: true } | null>;
  start: string;
  position: string;
  turn: Color;
  ply: number;
  takebacks: number;
  moves: string[];
  moveTimes?: number[];
  legalMoves: string[];
  listed: boolean;
  clock: Clock | null;
  rules: Rules;
  /** A quick game has no deadline until both players are there. */
  quick?: true;
  odds?: Odds;
  crowd?: CrowdView;
  deadline: string | null;
  /** Seconds that this turn's clock got back after outages, if any. */
  credited?: number;
  /** It is set only while the site cannot take moves. */
  unavailable?: true;
  /** Seconds in each bank when the turn began. */
  banks: Record<Color, number> | null;
  pausedUntil: Record<Color, string | null>;
  offer: Offer | null;
  lastOffer: EndedOffer | null;
  earlierOffers?: EndedOffer[];
  result: Result | null;
  createdAt: string;
  finishedAt: string | null;
  /** The ids of the games before and after this one, in a series of rematches. */
  previous: string | null;
  rematch: string | null;
  tournament: { id: string; edition: number } | null;
}

/** When the side to move runs out of time, or a crowd's vote closes. */
export const deadlineOf = (match: Match): number | null =>
  match.timer && (match.clock || isCrowdsTurn(match)) ? match.timer.from + match.timer.left : null;

const isoTime = (time: number | null): string | null => (time === null ? null : new Date(time).toISOString());

function movesOnOffer(position: Position): string[] {
  return legalMoves(position)
    .map((move) => formatMove(position, move))
    .sort();
}

function crowdViewOf(match: Match, crowd: Crowd): CrowdView {
  const { color, seconds, votesPerNetwork, tallies } = crowd;
  const closesAt = isoTime(deadlineOf(match));
  return { color, seconds, votesPerNetwork, votes: tallyOf(crowd), closesAt, ...(match.result && { tallies }) };
}

export function viewOf(match: Match): Game {
  const { seats, clock, result, crowd } = match;
  const credited = match.timer?.credited?.reduce((sum, { from, until }) => sum + until - from, 0);
  const bySeat = <Value>(read: (seat: Seat | null) => Value): Record<Color, Value> => ({
    white: read(seats.white),
    black: read(seats.black),
  });
  return {
    id: match.id,
    version: match.version,
    status: result ? "finished" : isPlaying(match) ? "playing" : "waiting",
    players: bySeat(
      (seat) =>
        seat && {
          name: seat.name,
          ...(seat.bot && { bot: seat.bot }),
          ...(seat.computer && { computer: seat.computer }),
          ...(crowd && seat === seats[crowd.color] && { crowd: true }),
        },
    ),
    start: match.start,
    position: match.position,
    turn: turnOf(match),
    ply: match.moves.length,
    takebacks: match.takebacks,
    moves: match.moves,
    ...(match.moveTimes && { moveTimes: match.moveTimes }),
    legalMoves: result ? [] : movesOnOffer(positionOf(match)),
    // The wish itself is kept, for a rematch.
    listed: match.listed && (!result || (result.reason !== "aborted" && !!seats.white && !!seats.black)),
    clock,
    rules: match.rules,
    ...(match.quick && { quick: true }),
    ...(match.odds && { odds: match.odds }),
    ...(crowd && { crowd: crowdViewOf(match, crowd) }),
    deadline: clock && isoTime(deadlineOf(match)),
    ...(credited && { credited: Math.round(credited / SECOND) }),
    banks: clock && "bank" in clock ? bySeat((seat) => (seat ? seat.bank / SECOND : clock.bank)) : null,
    pausedUntil: bySeat((seat) => isoTime(seat?.pausedUntil ?? null)),
    offer: match.offer,
    lastOffer: match.lastOffer,
    ...(match.earlierOffers && { earlierOffers: match.earlierOffers }),
    result,
    createdAt: new Date(match.createdAt).toISOString(),
    finishedAt: isoTime(match.finishedAt),
    previous: match.previous,
    rematch: match.rematch?.ready ? match.rematch.id : null,
    tournament: match.tournament ?? null,
  };
}

/** When the move that made this ply was played, if that is known. */
export function timeOfMove({ createdAt, moves, moveTimes = [] }: Game, ply: number): number | undefined {
  const seconds = moveTimes[ply - 1 - (moves.length - moveTimes.length)];
  return seconds === undefined ? undefined : Date.parse(createdAt) + seconds * SECOND;
}

/** The crowd, if it is voting now. */
export const votingIn = ({ crowd, status, turn }: Game): CrowdView | undefined =>
  status === "playing" && crowd?.color === turn ? crowd : undefined;

export const isTurnOf = (game: Pick<Game, "status" | "turn">, color: Color): boolean =>
  game.status === "playing" && game.turn === color;

/** Terms name only the rules that their author chose, and allow the rest. */
export const allows = ({ rules }: { rules?: Partial<Rules> }, rule: keyof Rules): boolean => rules?.[rule] !== false;
