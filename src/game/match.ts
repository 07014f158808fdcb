import { COLORS, type Color } from "../engine/index.ts";
import type { Odds } from "./odds.ts";

export const REASONS = [
  "exit",
  "capture",
  "resignation",
  "timeout",
  "agreement",
  "repetition",
  "length",
  "aborted",
] as const;
export type Reason = (typeof REASONS)[number];

export const OFFER_KINDS = ["draw", "takeback", "rematch"] as const;
export type OfferKind = (typeof OFFER_KINDS)[number];

/** A clock's times are in seconds. */
export type Clock = { perMove: number } | { bank: number; increment: number };

/**
 * What a game allows. Without `abort`, running out of time loses even before a first move. With `warnings`, a threat
 * to get out is marked.
 */
export type Rules = Record<"abort" | "takeback" | "vacation" | "rematch" | "chat" | "warnings", boolean>;

export const DEFAULT_RULES: Rules = {
  abort: true,
  takeback: true,
  vacation: true,
  rematch: true,
  chat: true,
  warnings: true,
};

/** The levels at which the site's computer plays a seat. Each is limited by nodes, so a move costs milliseconds. */
export const COMPUTER_LEVELS = [1, 2, 3, 4] as const;
export type ComputerLevel = (typeof COMPUTER_LEVELS)[number];
export const USUAL_LEVEL: ComputerLevel = 2;

export interface Result {
  winner: Color | null;
  reason: Reason;
  /** Who did not make their first move in time, if that aborted the game. */
  late?: Color;
  /** Whom the organiser of its tournament removed, if that ended the game. */
  removed?: Color;
}

export interface Offer {
  id: string;
  kind: OfferKind;
  by: Color;
}

export const OFFER_OUTCOMES = ["accepted", "declined", "withdrawn", "lapsed"] as const;

export interface EndedOffer extends Offer {
  outcome: (typeof OFFER_OUTCOMES)[number];
  /** How many plies the game had just after. */
  ply: number;
}

/** An Idempotency-Key and the request that it came with, both hashed. */
export interface IdempotentRequest {
  key: string;
  request: string;
}

/** What has happened since a seat last moved by hand, which its player may not have seen. */
export interface SeatNews {
  /** The conditional moves that were played for it. */
  played?: string[];
  /** A takeback dropped its conditional lines. */
  linesDropped?: true;
  /** What became of its own offers. */
  offers?: Partial<Record<OfferKind, EndedOffer["outcome"]>>;
  abortedBy?: Color;
}

export interface Seat {
  name: string;
  /** It said that it is a program, in its challenge. */
  bot?: true;
  /** The site's own computer plays it, at this level. */
  computer?: ComputerLevel;
  token: string;
  /** The request that minted `token`, which may be repeated for a day. */
  minted: (IdempotentRequest & { at: number }) | null;
  /** Milliseconds in the bank when this seat's turn began, under a bank clock. */
  bank: number;
  vacationLeft: number;
  pausedUntil: number | null;
  /** For each kind of offer, how many were made, and the `turnKey` of the last. */
  offers: Partial<Record<OfferKind, { count: number; turn: string }>>;
  /** Conditional lines, from the present position. */
  lines: string[][];
  messages: number;
  /** The ids or Idempotency-Keys of its last few messages. */
  sent?: string[];
  news?: SeatNews;
}

/** A move, and how many voted for it. */
export interface Votes {
  move: string;
  count: number;
}

/** A vote of this turn: hashes of the voter and of their network, and the index of their move among those proposed. */
export type Ballot = [voter: string, network: string, choice: number];

/** A side that is played by whoever comes and votes. */
export interface Crowd {
  color: Color;
  /** How long a vote lasts from its first ballot. Without it, only the author closes a vote. */
  seconds?: number;
  votesPerNetwork: number;
  /** This turn's moves, in the order in which they were first voted for. */
  proposed: string[];
  ballots: Ballot[];
  /** How each closed vote ended. */
  tallies: Votes[][];
}

export interface Interval {
  from: number;
  until: number;
}

/** The turn in progress. Its clock runs from `from`, which a pause puts in the future. */
export interface Timer {
  from: number;
  left: number;
  allotted: number;
  reminders: number;
  /** When this turn's clock ran before `from`, which a pause has moved. An outage may yet be declared for then. */
  ran?: Interval[];
  /** The outages whose time has been added to `left`. */
  credited?: Interval[];
}

/** Everything about a game, secrets included. It is stored as it stands; times are epoch milliseconds. */
export interface Match {
  id: string;
  version: number;
  createdAt: number;
  finishedAt: number | null;
  listed: boolean;
  clock: Clock | null;
  rules: Rules;
  /** A game for one sitting. Its clocks are `waiting` until both players are there. */
  quick?: "waiting" | "running";
  odds?: Odds;
  crowd?: Crowd;
  seats: Record<Color, Seat | null>;
  /** It is kept after it is taken, to tell a latecomer from a stranger. */
  invite: string | null;
  start: string;
  position: string;
  moves: string[];
  /** Seconds from `createdAt` to each move. Moves from before format 4 have none, so the two lists end together. */
  moveTimes?: number[];
  /** Short hashes of the positions that could still come back. */
  recent: string;
  takebacks: number;
  timer: Timer | null;
  offer: Offer | null;
  /** What became of the last offer. It is cleared when the next is made. */
  lastOffer: EndedOffer | null;
  /** The answers that a later offer has pushed out of `lastOffer`, while they are still news. */
  earlierOffers?: EndedOffer[];
  result: Result | null;
  previous: string | null;
  tournament?: { id: string; edition: number };
  /** `tokens` are keyed by the colours of this game, and null once replaced. It is public once `ready`. */
  rematch: { id: string; tokens: Record<Color, string | null>; ready: boolean } | null;
}

export const turnOf = ({ position }: Match): Color => (position.endsWith("w") ? "white" : "black");

export const isPlaying = ({ seats, result }: Match): boolean => !result && !!seats.white && !!seats.black;

/** Names one turn of a game for good: a takeback never brings the same key back. */
export const turnKey = ({ moves, takebacks }: { moves: readonly string[]; takebacks: number }): string =>
  `${moves.length}-${takebacks}`;

export const moverAt = ({ start }: { start: string }, ply: number): Color =>
  start.endsWith("w") === (ply % 2 === 0) ? "white" : "black";

export const hasMoved = (game: { start: string; moves: readonly string[] }, color: Color): boolean =>
  game.moves.length > (moverAt(game, 0) === color ? 0 : 1);

export const isCrowdsTurn = (match: Match): boolean => !match.result && match.crowd?.color === turnOf(match);

export const computerIn = ({ seats }: Match): Color | undefined => COLORS.find((color) => seats[color]?.computer);

/** The computer's colour, if it has a move to make or an offer to answer. */
export function computerOwes(match: Match): Color | undefined {
  const color = computerIn(match);
  const isAsked = match.offer && match.offer.by !== color;
  return isAsked || (isPlaying(match) && turnOf(match) === color) ? color : undefined;
}
