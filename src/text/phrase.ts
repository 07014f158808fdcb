import { type Facts, fillIn } from "../engine/errors.ts";

export const LANGUAGES = ["en", "fr"] as const;
export type Language = (typeof LANGUAGES)[number];

/** A sentence in each of `LANGUAGES`, with `{placeholders}`. */
export type Phrase = readonly [en: string, fr: string];
export type Phrases = Readonly<Record<string, Phrase>>;

export type Say = (phrase: Phrase, facts?: Facts) => string;

export const speaker =
  (language: Language): Say =>
  (phrase, facts = {}) =>
    // French keeps its double marks and guillemets on the same line as their word.
    fillIn(
      language === "fr" ? phrase[1].replace(/ ([:;!?»])/g, "\u00a0$1").replace(/« /g, "«\u00a0") : phrase[0],
      facts,
    );

/** The first language that we speak among tags such as `fr-CA`, best first. */
export const pickLanguage = (tags: readonly string[]): Language =>
  tags.flatMap((tag) => LANGUAGES.filter((known) => tag.trim().toLowerCase().startsWith(known)))[0] ?? "en";

export const capitalise = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
