// What a reply asks for, when every word of it is understood.

import { COMMANDS, type Command } from "../channels/email/reply-address.ts";
import type { Situation } from "./situation.ts";
import { anyOf, WORD_END } from "./words.ts";
import { cellsOf, pathsIn, plainMove, withoutLastMove } from "./written-move.ts";

export type PlainIntent = { type: "move"; move: string } | { type: Command | "help" };

export interface UnclearIntent {
  type: "unclear";
  /** The legal moves that it may mean. */
  candidates: string[];
  /** It begins with the first of them, and a footer may have brought the others. */
  isFirstLikeliest?: boolean;
  /** The command that it begins with. */
  command?: Command;
  /** What looks like a move, when no legal one can be made out. */
  attempt?: string;
}

export type Intent = PlainIntent | UnclearIntent | { type: "nothing" };

const WORDS = [...COMMANDS, "help" as const].map((type) => [type, new RegExp(`^${anyOf(type)}[ ,.!]*$`)] as const);
export const YES = new RegExp(`^${anyOf("yes")}${WORD_END}[ ,.!]*`);
const YES_GOES_ON = new RegExp(`^(?:${anyOf("afterYes")}[ ,.!]*)?$`);

/** A word that is a whole reply by itself. */
export const STARTING_WORD = new RegExp(`^${anyOf("yes", "help", ...COMMANDS)}${WORD_END}`);

/** What our mail asked about, and so what a "yes" means. */
export function askedIntent({ asked, askedCommand }: Situation): PlainIntent | undefined {
  return asked ? { type: "move", move: asked } : askedCommand && { type: askedCommand };
}

export const isSameIntent = (one: Intent | undefined, other: Intent | undefined): boolean =>
  !!one && JSON.stringify(one) === JSON.stringify(other);

/** It takes simplified text, on one line and without courtesies. */
export function plainIntent(body: string, situation: Situation): PlainIntent | undefined {
  const word = WORDS.find(([, words]) => words.test(body));
  if (word) return { type: word[0] };
  const asked = askedIntent(situation);
  if (asked && YES.test(body) && !body.includes("..")) {
    const rest = body.replace(YES, "");
    return YES_GOES_ON.test(rest) || isSameIntent(plainIntent(rest, situation), asked) ? asked : undefined;
  }
  // The opponent's move may come first, and nowhere else.
  const lastFirst = cellsOf(pathsIn(body)[0]?.path ?? "")[0] === situation.lastMove?.slice(0, 2);
  const move = plainMove(lastFirst ? withoutLastMove(body, situation).replace(/ +/g, " ") : body, situation);
  return move ? { type: "move", move } : undefined;
}
