import { globSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { KEYS, keysIn, textFor } from "../../scripts/build/text.ts";
import { CAUSES, fillIn } from "../../src/engine/errors.ts";
import { CATALOGS, catalogOf, catalogsFor, inEnglish, sayIn } from "../../src/text/languages.ts";
import { describeCause } from "../../src/text/problems.ts";
import { pickLanguage, speaker, withoutPlural } from "../../src/text/say.ts";
import { describeDuration } from "../../src/text/terms.ts";

const english = catalogsFor("en")[0];
const placeholders = (text) => new Set(text.match(/\{\{\w*\}\}/g));

test.each(CATALOGS)("$lang has only English's keys, with the same placeholders", ({ lang, sentences }) => {
  const forms = new Intl.PluralRules(lang).resolvedOptions().pluralCategories;
  const faults = Object.entries(sentences).flatMap(([key, text]) => {
    const stem = withoutPlural(key);
    const original = english.sentences[key === stem ? key : `${stem}_other`];
    if (!original) return `${key} is not in English`;
    if (key !== stem && !forms.includes(key.slice(stem.length + 1))) return `${key} is no form of this language`;
    // "One move" needs no figure.
    const optional = new Set(key === stem || key.endsWith("_other") ? [] : ["{{count}}"]);
    const different = placeholders(original).symmetricDifference(placeholders(text)).difference(optional);
    return different.size > 0 ? `${key} has other placeholders` : [];
  });
  expect(faults).toEqual([]);
});

test("every sentence is used", () => {
  const paths = globSync("{src,scripts/build}/**/*.{ts,tsx}");
  const used = new Set(paths.flatMap((path) => [...keysIn(readFileSync(path, "utf8"), path)]));
  expect(KEYS.filter((key) => !used.has(key))).toEqual([]);
});

test("a key counts as used when it is written whole, or made by a template", () => {
  // biome-ignore lint/suspicious/noTemplateCurlyInString: This is the text of some code.
  const code = 'say("site.close"); say(`sides.${seat.color}`); say(`lessons.${name}.nothing`); site.home';
  expect([...keysIn(code)].sort()).toEqual(["sides.black", "sides.white", "site.close"]);
});

test("English words each cause as the engine does", () => {
  const facts = { text: "x", cell: "A1", from: "B2", count: 2, rank: 3 };
  for (const [code, message] of Object.entries(CAUSES)) {
    expect(describeCause(inEnglish, { code, facts })).toBe(fillIn(message, facts));
  }
});

test.each([
  ["en", 0, "0 moves"],
  ["en", 1, "1 move"],
  ["en", 2, "2 moves"],
  ["fr", 0, "0 coup"],
  ["fr", 1, "1 coup"],
  ["fr", 2, "2 coups"],
])("in %s, a game's length of %i is %s", (lang, count, text) => {
  expect(sayIn(lang)("archive.length", { count })).toBe(text);
});

const PARTIAL = [
  english,
  catalogOf("pt", { site: { close: "Fechar", copy: "Copiar", home: "" }, archive: { length_one: "um lance" } }),
  catalogOf("pt-BR", { site: { close: "Fechar já" } }),
  catalogOf("pl", { archive: { length_one: "ruch", length_few: "{{count}} ruchy", length_other: "{{count}} ruchów" } }),
  // Weblate writes no `_other` for Russian.
  catalogOf("ru", {
    archive: { length_one: "{{count}} ход", length_few: "{{count}} хода", length_many: "{{count}} ходов" },
  }),
];

test.each([
  ["pt-BR", "site.close", 0, "Fechar já"],
  ["pt", "site.close", 0, "Fechar"],
  ["pt-BR", "site.copy", 0, "Copiar"],
  ["pt-BR", "site.home", 0, "Home"],
  ["pt", "archive.length", 0, "0 moves"],
  ["pl", "archive.length", 3, "3 ruchy"],
  ["pl", "archive.length", 5, "5 ruchów"],
  ["ru", "archive.length", 21, "21 ход"],
  ["ru", "archive.length", 3, "3 хода"],
  ["ru", "archive.length", 11, "11 ходов"],
  ["ru", "archive.length", 1.5, "1.5 ходов"],
  ["qaa", "site.close", 0, "Close"],
])("%s says %s for %i as %s, on the server and on a page", (lang, key, count, text) => {
  const [whole, cut] = [catalogsFor(lang, PARTIAL), textFor(new Set([key]), lang, PARTIAL)];
  expect([whole, cut].map((catalogs) => speaker(catalogs)(key, { count }))).toEqual([text, text]);
});

test("a page gets no sentence that it does not use, and no English that is translated", () => {
  const catalogs = textFor(new Set(["site.close", "site.home"]), "pt", PARTIAL);
  expect(catalogs.map(({ sentences }) => sentences)).toEqual([{ "site.close": "Fechar" }, { "site.home": "Home" }]);
});

test("what a player wrote is never read as a placeholder", () => {
  expect(inEnglish("game.versus", { white: "{{black}} $& !", black: "x" })).toBe("{{black}} $& ! vs x");
});

test.each([
  [["fr-CA", "en"], "fr"],
  [["qaa", " FR;q=0.8"], "fr"],
  [["en-US", "fr"], "en"],
  [["fry"], "en"],
  [["pt_br"], "pt-BR"],
  [["pt-PT"], "pt"],
  [["zh-Hant-TW"], "zh-Hant"],
  [["zh", "fr"], "zh-Hant"],
  [[""], "en"],
])("%j is answered in %s", (tags, language) => {
  expect(pickLanguage(tags, ["en", "fr", "pt-BR", "pt", "zh-Hant"])).toBe(language);
});

test("time left is rounded down, and never negative", () => {
  expect([259_199, 259_200, 61, -5].map((seconds) => describeDuration(inEnglish, seconds))).toEqual([
    "2 days 23 hr",
    "3 days",
    "1 min 1 sec",
    "0 sec",
  ]);
});
