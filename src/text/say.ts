/**
 * Chooses a language and fills its sentences. Each language is one JSON file in this folder, in i18next's v4 layout.
 *
 * @example
 * const say = speaker([{ lang: "en", sentences: { "archive.length_other": "{{count}} moves" } }]);
 * say("archive.length", { count: 12 }); // "12 moves"
 */
import type { Facts } from "../engine/index.ts";
import type english from "./en.json";

type WithoutPlural<Name> = Name extends `${infer Stem}_${Intl.LDMLPluralRule}` ? Stem : Name;

type Paths<Tree> = {
  [Name in keyof Tree & string]: Tree[Name] extends string ? WithoutPlural<Name> : `${Name}.${Paths<Tree[Name]>}`;
}[keyof Tree & string];

/** Names a sentence. Write it whole, or as a template that starts with its group, since the build looks for it. */
export type Key = Paths<typeof english>;

/** The names of the sentences in one group. */
export type NameIn<Group extends keyof typeof english> = Paths<(typeof english)[Group]>;

/** The language that has every sentence. */
export const BASE_LANGUAGE = "en";

/** Some sentences of one language, by their keys. A plural has a key for each of its forms. */
export interface Catalog {
  lang: string;
  sentences: Record<string, string>;
}

/** A page's file of sentences. Those that only its lazy parts say are in a second file, at `later`. */
export interface PageText {
  catalogs: Catalog[];
  later?: string;
}

export interface Say {
  (key: Key, facts?: Facts): string;
  /** The language that was asked for, in which numbers and dates are written too. */
  readonly lang: string;
}

export const withoutPlural = (key: string): string => key.replace(/_(zero|one|two|few|many|other)$/, "");

/** The form for a number that has none of its own. Weblate writes no `_other` where only fractions need it, as in Polish. */
export const generalForm = ({ sentences }: Catalog, key: string): string | undefined =>
  sentences[`${key}_other`] ?? (sentences[`${key}_few`] && sentences[`${key}_many`]);

function sentenceIn(catalog: Catalog, key: string, count: Facts[string] | undefined): string | undefined {
  const { lang, sentences } = catalog;
  const general = generalForm(catalog, key);
  return general
    ? (sentences[`${key}_${new Intl.PluralRules(lang).select(Number(count))}`] ?? general)
    : sentences[key];
}

/** Fences text that runs from right to left, so that it cannot reorder the words around it. */
export const isolate = (text: string): string =>
  /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/.test(text) ? `\u2068${text}\u2069` : text;

/** Takes each sentence from the first catalog that has it. One that none has gives nothing. */
export function speaker(catalogs: Catalog[]): Say {
  function say(key: Key, facts: Facts = {}): string {
    const sentence = catalogs.map((catalog) => sentenceIn(catalog, key, facts.count)).find(Boolean) ?? "";
    return sentence.replace(/\{\{(\w+)\}\}/g, (_, name: string) => isolate(String(facts[name] ?? "…")));
  }
  return Object.assign(say, { lang: catalogs[0]!.lang });
}

/** Those of `known` that can stand for a tag, the closest first: `pt-BR`, then `pt`. */
export function closestTo(tag: string, known: readonly string[]): string[] {
  const wanted = `${tag.toLowerCase()}-`;
  return known.filter((lang) => wanted.startsWith(`${lang.toLowerCase()}-`)).sort((a, b) => b.length - a.length);
}

/** The first of `known` that fits one of a reader's tags, which come best first. Another region is better than none. */
export function pickLanguage(tags: readonly string[], known: readonly string[]): string {
  const fitting = tags.flatMap((written) => {
    const tag = written.split(";")[0]!.trim().toLowerCase().replaceAll("_", "-");
    return [...closestTo(tag, known), ...known.filter((lang) => lang.split("-")[0] === tag.split("-")[0])];
  });
  return fitting[0] ?? BASE_LANGUAGE;
}

export const capitalise = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
