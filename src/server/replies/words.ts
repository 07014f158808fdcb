import { fold } from "../../engine/notation.ts";

/** Lower case, no accents and plain marks, character for character, so that offsets still fit the original. */
export const simplify = (text: string): string =>
  fold(text)
    .replace(/[À-ÖØ-öø-ÿ]/g, (letter) => letter.toLowerCase().normalize("NFD")[0]!)
    .replace(/[‘’ʼ]/g, "'")
    .replace(/[^\S\n]/g, " ");

/** The letters and digits of simplified text, in any script. */
export const LETTER = "[a-z0-9\\u00df-\\u1fff\\u3040-\\ud7ff]";
const WORD = new RegExp(`${LETTER}+`, "g");

export const wordsOf = (text: string): string[] => simplify(text).match(WORD) ?? [];

/** What is left of a text however it is wrapped, spaced or marked. */
export const lettersOf = (text: string): string => wordsOf(text).join("");
