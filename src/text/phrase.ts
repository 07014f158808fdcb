import { type Facts, fillIn } from "../engine/errors.ts";

export const LANGUAGES = ["en", "fr"] as const;
export type Language = (typeof LANGUAGES)[number];

type TextForEach<List> = { readonly [Index in keyof List]: string };

/** A sentence in each of `LANGUAGES`, in that order, with `{placeholders}`. */
export type Phrase = TextForEach<typeof LANGUAGES>;
export type Phrases = Readonly<Record<string, Phrase>>;

export type Say = (phrase: Phrase, facts?: Facts) => string;

/** French keeps its double marks and guillemets on the same line as their word. */
const bindFrenchMarks = (text: string): string => text.replace(/ ([:;!?»])/g, "\u00a0$1").replace(/« /g, "«\u00a0");

export const speaker =
  (language: Language): Say =>
  (phrase, facts = {}) => {
    const text = phrase[LANGUAGES.indexOf(language)] ?? phrase[0];
    return fillIn(language === "fr" ? bindFrenchMarks(text) : text, facts);
  };

/** Where the language button leads: it goes round `LANGUAGES`. */
export const nextLanguage = (language: Language): Language =>
  LANGUAGES[LANGUAGES.indexOf(language) + 1] ?? LANGUAGES[0];

/** The first language that we speak among tags such as `fr-CA`, best first. */
export const pickLanguage = (tags: readonly string[]): Language =>
  tags.flatMap((tag) => LANGUAGES.filter((known) => tag.trim().toLowerCase().startsWith(known)))[0] ?? "en";

export const capitalise = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
