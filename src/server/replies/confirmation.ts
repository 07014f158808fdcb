// Tells whether the text under a "yes" takes it back, or was added by a program.
//
// A program adds much the same to every reply. So the reply that caused our question leaves marks, which are hashes of
// its lines, and a line with a mark is not the writer's second thought. Only the other lines are judged by their words.

/// <reference types="node" />
import { hash } from "node:crypto";
import { hasSecondThought, SIGNATURE_MARK, withoutCourtesies } from "./courtesies.ts";
import type { Situation } from "./situation.ts";
import { anyOf, simplify, WORD_END, WORD_START, wordsOf } from "./words.ts";
import { candidatesIn, cellsOf, pathsIn } from "./written-move.ts";

/** What follows a reply's move, command or "yes". */
export interface Tail {
  /** The rest of that line, unless it is understood. */
  sameLine: string;
  below: string[];
}

const OWN_VOICE = new RegExp(WORD_START + anyOf("ownVoice") + WORD_END);
const DOUBTFUL = new RegExp(`\\?|${WORD_START}${anyOf("doubt", "ownVoice")}${WORD_END}`, "g");
/** A line this long may have been wrapped. */
const FULL_LINE = 55;
/** Nobody takes a move back in so many words without one of `ownVoice`, but every legal notice has "if" and "not". */
const WORDS_OF_A_NOTICE = 20;
const WORDS_OF_A_REMARK = 8;
const MOST_MARKS = 60;

/** Some apps join lines with no space between them. */
const spaced = (line: string): string => line.replace(/(?<=\p{Ll})(?=\p{Lu}\p{Ll})/gu, " ");

/** A mark serves one turn of one game. */
const markOf = ({ game, ply }: Situation, text: string): string =>
  hash("sha256", `${game.id} ${ply} ${text}`, "base64url").slice(0, 7);

/**
 * A line is known by either of its ends, without its numbers, since a date or a reference may stand anywhere in it.
 * Its length and its doubtful words count too, so that a writer's words cannot hide beside a signature.
 */
function marksOfLine(line: string, place: "first" | "any", situation: Situation): string[] {
  const text = simplify(spaced(line));
  const words = wordsOf(text).filter((word) => !/\d/.test(word) || /^[a-h][1-8]$/.test(word));
  const shape = `${place} ${text.split(" ").length} ${text.match(DOUBTFUL)}`;
  return words.length === 0
    ? []
    : [words.slice(0, 3), words.slice(-3)].map((end) => markOf(situation, `${shape} ${end}`));
}

const linesOf = ({ sameLine, below }: Tail): string[] =>
  [sameLine, ...below].filter((line) => line && line !== SIGNATURE_MARK);

const speaksAsWriter = (line: string): boolean => OWN_VOICE.test(simplify(spaced(line)));

function isInNotice(lines: string[], index: number): boolean {
  const continues = (at: number): boolean =>
    at > 0 && !!lines[at] && lines[at - 1]!.length >= FULL_LINE && !/[.!?]$/.test(lines[at - 1]!);
  let [start, end] = [index, index + 1];
  while (continues(start)) start--;
  while (continues(end)) end++;
  return wordsOf(lines.slice(start, end).join(" ")).length >= WORDS_OF_A_NOTICE;
}

function namesOtherMove(line: string, situation: Situation): boolean {
  const text = simplify(line);
  const paths = pathsIn(text).flatMap(({ path }) => (cellsOf(path).length > 1 ? path : []));
  return candidatesIn(paths, text, situation).some((move) => move !== situation.asked);
}

function mayTakeBack(lines: string[], index: number, situation: Situation): boolean {
  const line = lines[index]!;
  if (speaksAsWriter(line) || namesOtherMove(line, situation)) return true;
  return hasSecondThought(spaced(line)) && !isInNotice(lines, index);
}

const isCourtesy = (line: string, situation: Situation): boolean => withoutCourtesies(["…", line], situation) === "…";

/** Text that no program is known to add. It may say anything, in a language that we cannot read. */
function hasRemark(lines: string[], situation: Situation): boolean {
  const start = lines.findIndex((line, index) => /[\d@|<]|www/.test(line) || isInNotice(lines, index));
  // A signature's first line is often a name that we do not know.
  const isName = (line: string, index: number): boolean => index === start - 1 && /^(\p{Lu}\S* ?){1,3}$/u.test(line);
  return lines
    .slice(0, start < 0 ? undefined : start)
    .some((line, index) => !isCourtesy(line, situation) && !isName(line, index));
}

/** A signature that begins with `-- ` is known by its length, since some programs change its words each time. */
const markOfSignature = ({ sameLine, below }: Tail, situation: Situation): string[] =>
  !sameLine && below[0] === SIGNATURE_MARK ? [markOf(situation, `signature ${below.length}`)] : [];

/** The marks that a questioned reply leaves. A "yes" that was taken back must not excuse the same words next time. */
export function marksOf(tail: Tail, situation: Situation, isTakenBack = false): string[] {
  const lines = linesOf(tail);
  const bare = tail.below.length === 0 ? [markOf(situation, "nothing")] : [];
  if (!lines[0]) return bare;
  const mayBeProgram = (line: string, index: number): boolean =>
    !isTakenBack || (index > 0 && wordsOf(line).length > WORDS_OF_A_REMARK && !speaksAsWriter(line));
  const doubtful = lines.filter((line, index) => mayTakeBack(lines, index, situation) && mayBeProgram(line, index));
  const first = isTakenBack && mayTakeBack(lines, 0, situation) ? [] : marksOfLine(lines[0], "first", situation);
  return [
    ...new Set([
      ...(isTakenBack ? [] : [...bare, ...markOfSignature(tail, situation)]),
      ...first,
      ...doubtful.flatMap((line) => marksOfLine(line, "any", situation)),
    ]),
  ].slice(0, MOST_MARKS);
}

export function isTakenBack(tail: Tail, situation: Situation, marks: readonly string[]): boolean {
  const lines = linesOf(tail);
  const [first] = lines;
  if (!first || markOfSignature(tail, situation).some((mark) => marks.includes(mark))) return false;
  const isMarked = (line: string, place: "first" | "any"): boolean =>
    marksOfLine(line, place, situation).some((mark) => marks.includes(mark));
  const length = wordsOf(first).length;
  if (length <= 2 && hasSecondThought(first)) return true;
  if (tail.sameLine && !(length > 2 && /^\p{Lu}/u.test(first) && isMarked(first, "first"))) return true;

  // What has come between the "yes" and the place where the program's text began is the writer's.
  const start = lines.findIndex((line) => isMarked(line, "first"));
  if (lines.slice(0, Math.max(start, 0)).some((line) => !isCourtesy(line, situation))) return true;
  if (start < 0 && marks.includes(markOf(situation, "nothing")) && hasRemark(lines, situation)) return true;
  return lines.some((line, index) => mayTakeBack(lines, index, situation) && !isMarked(line, "any"));
}
