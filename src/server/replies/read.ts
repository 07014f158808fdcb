import { isTakenBack, marksOf } from "./confirmation.ts";
import { hasSecondThought, LONGEST_LINE, personalWords, withoutCourtesies } from "./courtesies.ts";
import { cutsOf, type Footers, withoutFooters } from "./footers.ts";
import { askedIntent, type Intent, isSameIntent, type PlainIntent, plainIntent, type UnclearIntent } from "./intent.ts";
import { type Opening, openingOf } from "./opening.ts";
import { ERASED, eraseOurWords } from "./our-words.ts";
import { ownWords } from "./own-words.ts";
import type { Situation } from "./situation.ts";
import { anyOf, lettersOf, simplify, WORD_END, wordsOf } from "./words.ts";
import { candidatesIn, cellsOf, pathsIn, plainMove, withCellsInOrder, withoutLastMove } from "./written-move.ts";

export interface Reading {
  intent: Intent;
  /** A message to pass on to the opponent. */
  message?: string;
  /** It has words beside its move, which its writer may think that the opponent reads. */
  hasOtherWords?: true;
  /** The hashes of what stands under a move or a command that will be asked about. */
  suspected?: string[];
  /** The hash of a footer that this reply has shown to be one. */
  learnt?: string;
}

const NO = new RegExp(`^${anyOf("no")}${WORD_END}`);

/** A move further down is not looked for. */
const LONGEST_TEXT = 4000;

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

/** The words of a line `play:`, without a signature that a mail program has put on the same line. */
function orderIn(line: string, situation: Situation): string {
  const { intent, tail } = openingOf([line], situation);
  const isSigned =
    /^\p{Lu}\S* \S+ \S/u.test(tail.sameLine) && !isTakenBack({ sameLine: "", below: [tail.sameLine] }, situation, []);
  return intent?.type === "move" && isSigned ? intent.move : withoutCourtesies([line], situation);
}

/** The move of the reply's `play:` lines, if it has any. One that is not legal is answered as any other would be. */
function orderedMove(played: string[], situation: Situation): Intent | undefined {
  const bodies = played.map((line) => orderIn(line.slice(0, LONGEST_LINE), situation));
  const [move, ...others] = new Set(bodies.map((body) => plainMove(simplify(body), situation)));
  if (move && others.length === 0) return { type: "move", move };
  const guess = madeOut(bodies.join(" or "), situation);
  return guess.attempt ? { type: "unclear", ...guess } : undefined;
}

/** "Or maybe e7-e6" is a rival to the first move. "Level B2-B3, open weekdays" is not. */
function hasRival({ tail }: Opening, situation: Situation): boolean {
  const isRival = (line: string): boolean =>
    wordsOf(line).length <= 8 && hasSecondThought(line) && madeOut(line, situation).candidates.length > 0;
  return madeOut(tail.sameLine, situation).candidates.length > 0 || tail.below.some(isRival);
}

/** What to ask about a reply that is not understood. */
function questionAbout(body: string, opening: Opening, inSubject: string[], situation: Situation): UnclearIntent {
  const { intent } = opening;
  // The mail may have said more than the offer, so a plain yes or no to it is only asked about.
  const answer = !intent && situation.isAboutOffer && (opening.isYes ? "accept" : NO.test(simplify(body)) && "decline");
  if (answer && pathsIn(simplify(body.slice(0, LONGEST_LINE))).length === 0)
    return { type: "unclear", candidates: [], command: answer };
  const { candidates, attempt } = madeOut(body, situation);
  const found = [...candidates, ...inSubject];
  if (!intent || intent.type === "help") return { type: "unclear", candidates: [...new Set(found)], attempt };
  if (intent.type !== "move") return { type: "unclear", candidates: [], command: intent.type };
  // The first line may be only the start of a deployment that goes on below.
  const isWhole = candidates[0] === intent.move || intent.move === situation.asked;
  const all = [...new Set([...(isWhole ? [intent.move] : []), ...found])];
  const isFirstLikeliest = isWhole && inSubject.length === 0 && !hasRival(opening, situation);
  return { type: "unclear", candidates: all, attempt, isFirstLikeliest };
}

/**
 * What a reply asks for. It is a move or a command only if every one of the sender's own words is understood, or a
 * line orders it with `play:`, or it confirms what we have asked about. Anything else gives something to ask.
 */
export function readReply(
  { text, subject = "" }: { text: string; subject?: string },
  situation: Situation,
  footers: Footers = { learnt: [], suspected: [] },
): Reading {
  const { lines: written, message, uncertain, isFirstCertain, played } = ownWords(text, situation);
  const lines = withoutFooters(written, footers.learnt);
  const bodyOf = (lines: string[]): string =>
    lines.every((line) => line.length <= LONGEST_LINE) ? withoutCourtesies(lines, situation) : lines.join(" ");
  const body = bodyOf(lines);
  const besides = (understood: string): Pick<Reading, "message" | "hasOtherWords"> => ({
    message,
    ...(!message &&
      personalWords(lines, situation).length - wordsOf(understood).length >= 2 && { hasOtherWords: true }),
  });

  const ordered = orderedMove(played, situation);
  if (ordered) return { intent: ordered, ...besides(`play: ${played.join(" ")}`) };

  const added = eraseOurWords(subject.slice(0, LONGEST_LINE * 2), situation).rest.replaceAll(ERASED, "");
  const inSubject = madeOut(added, situation).candidates;
  const fitsSubject = (intent: PlainIntent | undefined): intent is PlainIntent =>
    !!intent && !hasSecondThought(added) && inSubject.every((move) => intent.type === "move" && move === intent.move);
  const understand = (body: string): PlainIntent | undefined =>
    body.length <= LONGEST_LINE ? plainIntent(simplify(body), situation) : undefined;

  const plain = uncertain ? undefined : understand(body);
  if (fitsSubject(plain)) return { intent: plain, ...besides(body) };

  const opening = openingOf(lines, situation);
  const cuts = cutsOf(lines);
  const confirms = isSameIntent(opening.intent, askedIntent(situation));
  if (
    confirms &&
    isFirstCertain &&
    fitsSubject(opening.intent) &&
    !isTakenBack(opening.tail, situation, footers.suspected)
  ) {
    const footer = cuts.filter(({ above }) => isSameIntent(understand(bodyOf(above)), opening.intent));
    const learnt = footer.flatMap(({ hashes }) => hashes).find((hash) => footers.suspected.includes(hash));
    return { intent: opening.intent, message, learnt };
  }

  const intent = questionAbout(body, opening, inSubject, situation);
  const namesNothing = !intent.command && intent.candidates.length === 0;
  if (!body && namesNothing) return { intent: { type: "nothing" }, message };
  const asksSomething = !message && namesNothing && !intent.attempt && lines.slice(0, 3).join().includes("?");
  const { type } = opening.intent ?? {};
  if (asksSomething || (type === "help" && (namesNothing || !opening.tail.sameLine)))
    return { intent: { type: "help" }, message };
  const suspected = [
    ...cuts.flatMap(({ hashes }) => hashes),
    ...marksOf(opening.tail, situation, confirms && opening.isYes),
  ];
  return {
    intent,
    ...besides(intent.candidates.join(" ")),
    suspected: namesNothing ? undefined : [...new Set(suspected)],
  };
}
