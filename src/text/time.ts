import type { Clock } from "../game/match.ts";
import type { Language, Phrases } from "./phrase.ts";
import { speaker } from "./phrase.ts";

export const CLOCKS = {
  none: ["No time limit", "Sans limite de temps"],
  perMove: ["{time} a move", "{time} par coup"],
  bank: ["{time} in all, plus {increment} a move", "{time} en tout, plus {increment} par coup"],
} as const satisfies Phrases;

const UNITS = [
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
  ["second", 1],
] as const;

/** The two largest units, rounded down: "2 days 23 hr". */
export function describeDuration(lang: Language, seconds: number): string {
  const first = UNITS.findIndex(([unit, size]) => seconds >= size || unit === "second");
  let rest = Math.max(seconds, 0);
  return UNITS.slice(first, first + 2)
    .flatMap(([unit, size], index) => {
      const count = Math.floor(rest / size);
      rest -= count * size;
      const unitDisplay = unit === "day" ? "long" : "short";
      return index && !count ? [] : count.toLocaleString(lang, { style: "unit", unit, unitDisplay });
    })
    .join(" ");
}

export function describeClock(lang: Language, clock: Clock | null): string {
  const say = speaker(lang);
  if (!clock) return say(CLOCKS.none);
  if ("perMove" in clock) return say(CLOCKS.perMove, { time: describeDuration(lang, clock.perMove) });
  return say(CLOCKS.bank, {
    time: describeDuration(lang, clock.bank),
    increment: describeDuration(lang, clock.increment),
  });
}
