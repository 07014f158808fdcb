import { fold } from "../../engine/notation.ts";
import { CATALOGS } from "../../text/languages.ts";
import type { NameIn } from "../../text/say.ts";

/** Lower case, no accents and plain marks, character for character, so that offsets still fit the original. */
export const simplify = (text: string): string =>
  fold(text)
    .replace(/[À-ÖØ-öø-ÿ]/g, (letter) => letter.toLowerCase().normalize("NFD")[0]!)
    .replace(/\p{Lu}/gu, (letter) => letter.toLowerCase().slice(0, letter.length))
    .replace(/[‘’ʼ]/g, "'")
    .replace(/[^\S\n]/g, " ");

/** The letters and digits of simplified text, in any script. */
export const LETTER = "[a-z0-9\\u00df-\\u1fff\\u3040-\\ud7ff]";
const WORD = new RegExp(`${LETTER}+`, "g");

export const wordsOf = (text: string): string[] => simplify(text).match(WORD) ?? [];

/** What is left of a text however it is wrapped, spaced or marked. */
export const lettersOf = (text: string): string => wordsOf(text).join("");

/** A list of `replyWords`, simplified. It has those of every language, since people answer in their own. */
export const replyWords = (name: NameIn<"replyWords">): string[] =>
  CATALOGS.flatMap(({ sentences }) => simplify(sentences[`replyWords.${name}`] ?? "").split(","))
    .map((words) => words.trim())
    .filter(Boolean);

/** A pattern for any entry of these lists. It tries the longest first. */
export function anyOf(...names: NameIn<"replyWords">[]): string {
  const entries = [...new Set(names.flatMap(replyWords))].sort((a, b) => b.length - a.length);
  return `(?:${entries.map((words) => words.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|")})`;
}

/** These bound a word in any script, as `\b` does in ASCII. */
export const WORD_START = `(?<!${LETTER}|_)`;
export const WORD_END = `(?!${LETTER}|_)`;
