import { hasSecondThought, LONGEST_LINE, withoutCourtesies } from "./courtesies.ts";
import { cutsOf, type Footers, withoutFooters } from "./footers.ts";
import { ERASED, eraseOurWords } from "./our-words.ts";
import { ownWords } from "./own-words.ts";
import type { Situation } from "./situation.ts";
import { anyOf, lettersOf, simplify, WORD_END, wordsOf } from "./words.ts";
import { candidatesIn, cellsOf, pathsIn, plainMove, withCellsInOrder, withoutLastMove } from "./written-move.ts";

export type Intent =
  | { type: "move"; move: string }
  | { type: "resign" | "accept" | "decline" }
  /** `attempt` looks like a move, when no legal one can be made out. */
  | { type: "unclear"; candidates: string[]; attempt?: string }
  | { type: "nothing" };

export interface Reading {
  intent: Intent;
  /** A message to pass on to the opponent. */
  message?: string;
  /** The hashes of what stands under a move that will be asked about. */
  suspected?: string[];
  /** The hash of a footer that this reply has shown to be one. */
  learnt?: string;
}

const COMMANDS = (["resign", "accept", "decline"] as const).map(
  (type) => [type, new RegExp(`^${anyOf(type)}[ ,.!]*$`)] as const,
);
const YES = new RegExp(`^${anyOf("yes")}${WORD_END}[ ,.!]*`);
const YES_GOES_ON = new RegExp(`^(?:${anyOf("afterYes")}[ ,.!]*)?$`);
/** A move further down is not looked for. */
const LONGEST_TEXT = 4000;

function plainIntent(body: string, situation: Situation): Intent | undefined {
  const command = COMMANDS.find(([, words]) => words.test(body));
  if (command) return { type: command[0] };
  const { asked } = situation;
  if (asked && YES.test(body) && !body.includes("..")) {
    const rest = body.replace(YES, "");
    return YES_GOES_ON.test(rest) || plainMove(rest, situation) === asked ? { type: "move", move: asked } : undefined;
  }
  // The opponent's move may come first, and nowhere else.
  const lastFirst = cellsOf(pathsIn(body)[0]?.path ?? "")[0] === situation.lastMove?.slice(0, 2);
  const move = plainMove(lastFirst ? withoutLastMove(body, situation).replace(/ +/g, " ") : body, situation);
  return move ? { type: "move", move } : undefined;
}

/** The rows of cells in a text, but for those that stand among the same words in a message of the opponent's. */
function ownPaths(text: string, { opponentMessages }: Situation): string[] {
  const messages = opponentMessages.map(lettersOf);
  const isTheirs = (words: string): boolean => messages.some((message) => message.includes(words));
  return pathsIn(text).flatMap(({ path, index }) => {
    const before = wordsOf(text.slice(Math.max(index - 40, 0), index)).slice(-2);
    const after = wordsOf(text.slice(index + path.length, index + path.length + 40)).slice(0, 2);
    const quoted =
      (before.length === 2 && isTheirs(before.join("") + lettersOf(path))) ||
      (after.length === 2 && isTheirs(lettersOf(path) + after.join("")));
    return quoted ? [] : [path];
  });
}

function madeOut(written: string, situation: Situation): { candidates: string[]; attempt?: string } {
  const text = withoutLastMove(withCellsInOrder(simplify(written.slice(0, LONGEST_TEXT))), situation);
  const paths = ownPaths(text, situation);
  return { candidates: candidatesIn(paths, text, situation), attempt: paths.find((path) => cellsOf(path).length > 1) };
}

/** The move of the reply's `play:` lines, if it has any. One that is not legal is answered as any other would be. */
function orderedMove(played: string[], situation: Situation): Intent | undefined {
  const bodies = played.map((line) => withoutCourtesies([line.slice(0, LONGEST_LINE)], situation));
  const [move, ...others] = new Set(bodies.map((body) => plainMove(simplify(body), situation)));
  if (move && others.length === 0) return { type: "move", move };
  const guess = madeOut(bodies.join(" or "), situation);
  return guess.attempt ? { type: "unclear", ...guess } : undefined;
}

/**
 * What a reply asks for. It is a move or a command only if every one of the sender's own words is understood, or a
 * line orders it with `play:`. Anything else gives candidates to ask about.
 */
export function readReply(
  { text, subject = "" }: { text: string; subject?: string },
  situation: Situation,
  footers: Footers = { learnt: [], suspected: [] },
): Reading {
  const { lines: written, message, uncertain, played } = ownWords(text, situation);
  const ordered = orderedMove(played, situation);
  if (ordered) return { intent: ordered, message };

  const added = eraseOurWords(subject.slice(0, LONGEST_LINE * 2), situation).rest.replaceAll(ERASED, "");
  const inSubject = madeOut(added, situation).candidates;
  const bodyOf = (lines: string[]): string =>
    lines.every((line) => line.length <= LONGEST_LINE) ? withoutCourtesies(lines, situation) : lines.join(" ");
  function intentOf(body: string): Intent | undefined {
    const mayBePlain = !uncertain && body.length <= LONGEST_LINE && !hasSecondThought(added);
    const intent = mayBePlain ? plainIntent(simplify(body), situation) : undefined;
    return inSubject.every((move) => intent?.type === "move" && move === intent.move) ? intent : undefined;
  }

  const lines = withoutFooters(written, footers.learnt);
  const body = bodyOf(lines);
  const intent = intentOf(body);
  if (intent) return { intent, message };
  const cuts = cutsOf(lines);
  for (const { above, hash } of cuts.filter(({ hash }) => footers.suspected.includes(hash))) {
    const answer = intentOf(bodyOf(above));
    if (answer?.type === "move" && YES.test(simplify(bodyOf(above)))) return { intent: answer, message, learnt: hash };
  }

  const { candidates, attempt } = madeOut(body, situation);
  const all = [...new Set([...candidates, ...inSubject])];
  if (!body && all.length === 0) return { intent: { type: "nothing" }, message };
  const suspected = all.length === 1 ? cuts.map(({ hash }) => hash) : undefined;
  return { intent: { type: "unclear", candidates: all, attempt }, message, suspected };
}
