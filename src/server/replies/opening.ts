// What a reply begins with, when not all of it is understood. That is only ever a question, or the answer to one.

import type { Tail } from "./confirmation.ts";
import { LONGEST_LINE, withoutCourtesies, withoutGreeting } from "./courtesies.ts";
import { type PlainIntent, plainIntent, STARTING_WORD, YES } from "./intent.ts";
import type { Situation } from "./situation.ts";
import { simplify } from "./words.ts";
import { pathsIn } from "./written-move.ts";

export interface Opening {
  /** What the first words would ask for, if they stood alone. */
  intent?: PlainIntent;
  isYes?: boolean;
  tail: Tail;
}

const understand = (line: string, situation: Situation): PlainIntent | undefined =>
  line.length > LONGEST_LINE ? undefined : plainIntent(simplify(withoutCourtesies([line], situation)), situation);

/** Where a line's first word or first move ends. */
function endOfLead(line: string): number | undefined {
  const text = simplify(line.slice(0, LONGEST_LINE));
  const [first] = pathsIn(text);
  return STARTING_WORD.exec(text)?.[0].length ?? (first && first.index + first.path.length);
}

export function openingOf(written: string[], situation: Situation): Opening {
  const lines = withoutGreeting(written, situation);
  const whole = understand(lines[0] ?? "", situation);
  const isYes = YES.test(simplify(lines[0] ?? ""));
  if (whole) return { intent: whole, isYes, tail: { sameLine: "", below: lines.slice(1) } };

  const index = lines.findIndex((line) => endOfLead(line) !== undefined);
  const line = lines[index];
  if (!line) return { tail: { sameLine: "", below: lines.slice(1) } };
  const end = endOfLead(line)!;
  return {
    intent: index === 0 ? understand(line.slice(0, end), situation) : undefined,
    isYes,
    tail: { sameLine: line.slice(end).replace(/^\+?[,.!]? */, ""), below: lines.slice(index + 1) },
  };
}
