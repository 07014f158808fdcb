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
  /** The Message-ID of the last reply that was refused, so that a second copy gets no second answer. */
  answered?: string;
}

/** Why a reply by mail played nothing: it was refused, or its `moves` were not just one, plainly meant. */
export interface Answer {
  kind: "answer";
  moves: string[];
  problem?: Problem;
}

export type EmailJob =
  | Notice
  | { kind: "confirm" }
  /** A "your turn" for someone who turned mail on in the middle of it. */
  | { kind: "turn"; turn: string }
  | Answer;

/** Off because the address is blocked. */
export const isPaused = ({ enabled, last }: Email): boolean => !enabled && last?.failure?.cause === "unsubscribed";

export const sameAddress = (first: string, second: string): boolean => first.toLowerCase() === second.toLowerCase();
