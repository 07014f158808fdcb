// A footer is text that a mail program or an employer adds under every reply. We learn an inbox's footers, and keep
// only their hashes: text that stood under a questioned move, and again under the "yes", cannot be a second thought.

/// <reference types="node" />
import { hash } from "node:crypto";
import { MAX_HEIGHT } from "../../engine/stack.ts";
import { lettersOf, simplify } from "./words.ts";
import { cellsOf, pathsIn } from "./written-move.ts";

/** The hashes by which a sender's footers are known. */
export interface Footers {
  learnt: readonly string[];
  /** Those of the text under the moves that we have asked about, and the marks that confirmation.ts makes of it. */
  suspected: readonly string[];
}

/** How many of a reply's lines may be the first of its footer. */
const MOST_STARTS = 12;

/** Whether some stack could go between a row's first two cells. No stack goes from B2 to C4, which may be an office. */
function couldBeMove(path: string): boolean {
  const [from, to] = cellsOf(path);
  if (!to || to === "out") return !!to;
  const [files, ranks] = [0, 1].map((at) => Math.abs(from!.charCodeAt(at) - to.charCodeAt(at))) as [number, number];
  return Math.max(files, ranks) <= MAX_HEIGHT && (files * ranks === 0 || (files + ranks) % 2 === 0);
}

const namesMove = (text: string): boolean => pathsIn(simplify(text)).some(({ path }) => couldBeMove(path));

/** Wrapping, punctuation and digits are left out, since a footer may hold the date. */
const hashOf = (text: string): string => hash("sha256", lettersOf(text).replace(/\d/g, ""), "base64url").slice(0, 11);

/** A footer is also known without each word that has a digit, since it may hold a reference that changes. */
function hashesOf(text: string): string[] {
  const steady = text.replace(/\S+/g, (word) => (/\d/.test(word) ? "" : word));
  return [hashOf(text), ...(/\p{L}/u.test(steady) ? [hashOf(steady)] : [])];
}

/** Each way to cut a reply into its own words and a possible footer, the shortest footer first. */
export const cutsOf = (lines: string[]): { above: string[]; hashes: string[] }[] =>
  Array.from({ length: Math.min(lines.length - 1, MOST_STARTS) }, (_, index) => index + 1)
    .map((start) => ({ above: lines.slice(0, start), below: lines.slice(start).join("\n") }))
    .filter(({ below }) => /\p{L}/u.test(below) && !namesMove(below))
    .map(({ above, below }) => ({ above, hashes: hashesOf(below) }))
    .reverse();

/** A signature may stand above an employer's notification, so this goes on until no footer is left. */
export function withoutFooters(lines: string[], learnt: readonly string[]): string[] {
  const isLearnt = (hashes: string[]): boolean => hashes.some((hash) => learnt.includes(hash));
  const cut = learnt.length > 0 && cutsOf(lines).findLast(({ hashes }) => isLearnt(hashes));
  if (cut) return withoutFooters(cut.above, learnt);
  // A reply may be a message alone, with nothing above its footer.
  const whole = lines.join("\n");
  return isLearnt(hashesOf(whole)) && !namesMove(whole) ? [] : lines;
}
