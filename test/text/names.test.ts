import { expect, test } from "vitest";
import { visibleName } from "../../src/game/names.ts";
import { looksLikeLink } from "../../src/server/link-names.ts";
import { inEnglish } from "../../src/text/languages.ts";
import { termsOf } from "../../src/text/terms.ts";

test.each([
  "pills.example",
  "x.io",
  "PILLS．COM",
  "Casino.Com",
  "buy.sh\u200bop",
  "me@host",
  "WWW pills",
  "a://b",
  "пример.рф",
])("%j is a link", (name) => expect(looksLikeLink(name)).toBe(true));

test.each(["Jean.Luc", "jean.luc", "Dr.Who", "Dr.No", "Anna.Li", "J.P. Roy", "Dr. Zoé", "v2.0", "Mr...Smith"])(
  "%j is no link",
  (name) => expect(looksLikeLink(name)).toBe(false),
);

test.each(["\u200b", "\u3164\u3164", "\u2800", "\u00ad \u2060", "\ufe0f", "\u0301", "\u{e0041}", "\u115f\u1160"])(
  "%j is no name",
  (name) => expect(visibleName(name)).toBe(""),
);

test.each(["Zoé", "👩\u200d🚀", ".", "שרה", "می\u200cخواهم"])("%j is a name", (name) =>
  expect(visibleName(name)).toBe(name),
);

test.each([
  ["white", "You play Black"],
  ["black", "You play White"],
  ["random", "Random colours"],
] as const)("an owner who chose %s tells a taker: %s", (color, side) => {
  expect(termsOf(inEnglish, { clock: { perMove: 86_400 }, color })).toContain(side);
});

test("a name that runs from right to left is fenced in any sentence", () => {
  expect(inEnglish("game.versus", { white: "שרה", black: "Bo" })).toBe("\u2068שרה\u2069 vs Bo");
});
