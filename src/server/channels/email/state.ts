import type { Color } from "../../../engine/index.ts";
import { sameSecret } from "../../../game/seats.ts";
import type { Problem } from "../../../text/problems.ts";
import type { Notice, SeatWith, Subscription } from "../channel.ts";
import type { Closing } from "../closing.ts";

export interface Email extends Subscription {
  address: string;
  remindersOnly: boolean;
  confirmed: boolean;
  /** Turned off before it was confirmed. It is kept out of sight, so that the link already sent still works. */
  withdrawn?: boolean;
  /** Sent in the confirmation mail. */
  confirmToken: string;
  /** Good for other games once this address is confirmed. */
  proof: string;
  /** The `turnKey` of the last "your turn". For a player, the mode in which the waiting turns were told. */
  announced?: string;
  /** How many of the opponent's messages have been mailed. */
  quoted?: number;
  /** Digests of the last few replies, between spaces, so that a second copy does nothing twice. */
  answered?: string;

  // The rest is a player's alone.
  /** Whether one mail a day takes the place of the others. A seat has neither value. */
  digest?: boolean;
  /** When the digest that is queued goes. */
  digestDue?: number;
  /** `quoted` for each seat, by game and colour, latest last. */
  quotedIn?: Record<string, number>;
  /** The games that were unsubscribed from. */
  stopped?: string[];
  /** What "Mail me my link" sent. */
  recovery?: { token: string; until: number };
}

export const isPlayers = ({ digest }: Email): boolean => digest !== undefined;

export const liveRecovery = ({ recovery }: Email): Email["recovery"] =>
  recovery && Date.now() < recovery.until ? recovery : undefined;

export function isRecoveryToken(email: Email, token: string): boolean {
  const recovery = liveRecovery(email);
  return !!recovery && sameSecret(recovery.token, token);
}

/** Which of a player's seats a job is about. */
type About = { id: string; color: Color };

/** What a reply by mail did not do, and why. */
export interface Answer {
  kind: "answer";
  about?: About;
  /** The moves to ask about, in the turn whose `turnKey` is `turn`. */
  moves: string[];
  turn?: string;
  problem?: Problem;
  /** What was asked, if not a move. */
  command?: "resign" | "accept" | "decline";
  /** What became of a message to the opponent. */
  message?: "sent" | "invalid" | Problem;
  /** The rest of the reply was done. */
  onlyMessage?: boolean;
}

export const wasHandled = ({ answered = "" }: Email, mailKey: string): boolean => answered.split(" ").includes(mailKey);

export type EmailJob =
  | Notice
  | Closing
  | { kind: "confirm" }
  /** A "your turn" for someone who turned mail on in the middle of it. */
  | { kind: "turn"; turn: string; about?: About }
  /** The same for all of a player's games. */
  | { kind: "waiting" }
  | { kind: "digest"; due: number }
  | { kind: "link" }
  | Answer;

/** Off because the address is blocked. */
export const isPaused = ({ enabled, last }: Email): boolean => !enabled && last?.failure?.cause === "unsubscribed";

export const sameAddress = (first: string, second: string): boolean => first.toLowerCase() === second.toLowerCase();

export type EmailSeat = SeatWith<{ email?: Email }>;
