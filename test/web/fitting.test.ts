import { expect, test } from "vitest";
import { inEnglish } from "../../src/text/languages.ts";
import { termsOf } from "../../src/text/terms.ts";
import { fittingChallenges } from "../../src/web/challenge/actions.ts";

const DAILY = { perMove: 86_400 };
const posted = (id: string, day: number, terms = {}): any => ({
  id,
  createdAt: `2026-01-0${day}`,
  clock: DAILY,
  bot: false,
  ...terms,
});

test("an opponent is a person before a bot, the oldest first, never oneself and never on a short clock", () => {
  const own = posted("own", 1);
  const listed = [
    posted("bot", 1, { bot: true }),
    posted("newer", 3, { clock: { bank: 86_400, increment: 0 } }),
    posted("hourly", 1, { clock: { perMove: 3600 } }),
    own,
    posted("older", 2),
  ];
  expect(fittingChallenges(listed, [own]).map(({ id }) => id)).toEqual(["older", "newer", "bot"]);
});

test.each([
  ["white", "You play Black"],
  ["black", "You play White"],
  ["random", "Random colours"],
] as const)("an owner who chose %s tells a taker: %s", (color, side) => {
  expect(termsOf(inEnglish, { clock: DAILY, color })).toContain(side);
});
