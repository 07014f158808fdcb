import { globSync } from "node:fs";
import { expect, test } from "vitest";
import { CAUSES } from "../../src/engine/errors.ts";
import { replay } from "../../src/engine/index.ts";
import { describeCause } from "../../src/text/causes.ts";
import { LESSONS } from "../../src/text/lessons.ts";
import { LANGUAGES, pickLanguage, speaker } from "../../src/text/phrase.ts";
import { describeDuration } from "../../src/text/time.ts";

const placeholders = (text: string) => (text.match(/\{\w+\}/g) ?? []).sort();

function phrasesIn(value): string[][] {
  if (Array.isArray(value) && typeof value[0] === "string") return [value];
  return value && typeof value === "object" ? Object.values(value).flatMap(phrasesIn) : [];
}

test("every phrase has every language, with the same placeholders", async () => {
  const phrases = phrasesIn({
    ...(await Promise.all(globSync("src/text/*.ts").map((file) => import(`../../${file}`)))),
  });
  expect(phrases.length).toBeGreaterThan(250);
  for (const phrase of phrases) {
    const [english] = phrase;
    expect([english, phrase.map(placeholders)]).toEqual([english, LANGUAGES.map(() => placeholders(english))]);
  }
});

test.each(LANGUAGES.slice(1))("every cause has a form in %s that uses the same facts", (language) => {
  const facts = new Proxy({}, { get: (_, name: string) => `{${name}}` });
  for (const [code, english] of Object.entries(CAUSES)) {
    const translated = describeCause(speaker(language), { code, facts });
    expect(translated).not.toBe(english);
    expect(placeholders(translated)).toEqual(placeholders(english));
  }
});

test("what a player wrote is never read as a placeholder", () => {
  expect(speaker("fr")(["", "{a} : {b}"], { a: "{b} $& !", b: "x" })).toBe("{b} $& !\u00a0: x");
});

// qaa is reserved for private use, so it will never be one of ours.
test.each([
  [["fr-CA", "en"], "fr"],
  [["qaa", " FR;q=0.8"], "fr"],
  [["en-US", "fr"], "en"],
  [["qaa"], "en"],
])("%j is answered in %s", (tags, language) => {
  expect(pickLanguage(tags)).toBe(language);
});

test("time left is rounded down, and never negative", () => {
  expect([259_199, 259_200, 61, -5].map((seconds) => describeDuration("en", seconds))).toEqual([
    "2 days 23 hr",
    "3 days",
    "1 min 1 sec",
    "0 sec",
  ]);
});

test.each(LESSONS)("the lesson solved by $solution can be played", ({ position, solution }) => {
  expect(replay(position, [solution])[1].text).toBe(solution);
});
