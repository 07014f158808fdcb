import type { Problem } from "../../../text/problems.ts";
import type { Notice, Subscription } from "../channel.ts";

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
  /** The `turnKey` of the last "your turn". */
  announced?: string;
  /** How many of the opponent's messages have been mailed. */
  quoted?: number;
  /** Digests of the last few replies, between spaces, so that a second copy does nothing twice. */
  answered?: string;
}

/** What a reply by mail did not do, and why. */
export interface Answer {
  kind: "answer";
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
  | { kind: "confirm" }
  /** A "your turn" for someone who turned mail on in the middle of it. */
  | { kind: "turn"; turn: string }
  | Answer;

/** Off because the address is blocked. */
export const isPaused = ({ enabled, last }: Email): boolean => !enabled && last?.failure?.cause === "unsubscribed";

export const sameAddress = (first: string, second: string): boolean => first.toLowerCase() === second.toLowerCase();
