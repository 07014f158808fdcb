import { GounkiError } from "../errors.ts";
import { fold, matchAt } from "../notation.ts";

export const MAX_TAG_LENGTH = 1000;
export const KNOWN_TAGS = ["Event", "Site", "Date", "Round", "White", "Black", "Result", "Termination", "Position"];

// Editors curl quotes in the way of their language, and into a prime after a digit.
const START = /\[ *\p{L}[\p{L}\p{M}\d_-]*(?:[^\S\n]*["“”„«»″]|[^\S\n][^\n\]]{1,300}\](?=[^\S\n]*(?:\n|\[|$)))/uy;
const FORMS = [
  /\[ *([\p{L}\p{M}\d_-]+)\s*"((?:[^"\\\n]|\\.){0,1000})"\s*\]/uy,
  /\[ *([\p{L}\p{M}\d_-]+)\s*["“”„«»″'‘’]([^\n]{0,1000}?)["“”„«»″'‘’′]\s{0,9}\]/uy,
  /\[ *([\p{L}\p{M}\d_-]+) ([^\n\]"“”„«»″]{1,300})\]/uy,
];

/** The tag at `offset`, under its usual name. Throws if one starts there and cannot be read. */
export function tagAt(text: string, offset: number): { name: string; value: string; length: number } | undefined {
  if (!matchAt(START, text, offset)) return undefined;
  const [written, given = "", quoted = ""] = FORMS.map((form) => matchAt(form, text, offset)).find(Boolean) ?? [];
  // A tag that lost its last quote must not swallow the next one.
  if (!written || /\] *\[\S+ ["“«]/.test(quoted)) throw new GounkiError("bad_tag");
  const { length } = written;
  const value = quoted.replace(/\\(["“”\\])/g, "$1").trim();
  // Chess programs add castling rights and counters.
  if (fold(given) === "fen") return { name: "Position", value: value.replace(/( [wb]) [-–—\d ]+$/, "$1"), length };
  return { name: KNOWN_TAGS.find((known) => known.toLowerCase() === given.toLowerCase()) ?? given, value, length };
}
