// The terms of a game or a challenge in words: its clock, its colours, and what it forbids.
import { type Color, START } from "../engine/index.ts";
import type { Clock, Rules } from "../game/match.ts";
import { visibleName } from "../game/names.ts";
import { allows, type Game } from "../game/view.ts";
import { nameOf } from "./game.ts";
import type { Say } from "./say.ts";

const UNITS = [
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
  ["second", 1],
] as const;

/** The two largest units, rounded down: "2 days 23 hr". */
export function describeDuration({ lang }: Say, seconds: number): string {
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

export function describeClock(say: Say, clock: Clock | null, isQuick = false): string {
  if (!clock) return say("clocks.none");
  if (isQuick && "bank" in clock && clock.bank % 60 === 0)
    return say("clocks.quick", { minutes: clock.bank / 60, seconds: clock.increment });
  if ("perMove" in clock) return say("clocks.perMove", { time: describeDuration(say, clock.perMove) });
  return say("clocks.bank", {
    time: describeDuration(say, clock.bank),
    increment: describeDuration(say, clock.increment),
  });
}

/** A clock's face: "4:07", or in words from an hour up. It shows 0:00 only once the time is up. */
export function describeTimeLeft(say: Say, seconds: number): string {
  const whole = Math.max(Math.ceil(seconds), 0);
  return whole >= 3600
    ? describeDuration(say, whole)
    : `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

export function challengerOf(say: Say, { name, bot }: { name: string; bot: boolean }): string {
  const shown = visibleName(name) || say("challenge.anonymous");
  return bot ? say("game.bot", { name: shown }) : shown;
}

/** What a game or a challenge forbids that a player would otherwise count on. */
export const forbiddenIn = (say: Say, terms: { clock: Clock | null; rules?: Partial<Rules> }): string[] => [
  ...(allows(terms, "takeback") ? [] : [say("challenge.noTakeback")]),
  ...(allows(terms, "vacation") || !terms.clock ? [] : [say("challenge.noVacation")]),
];

/** `color` is that of whoever chose the terms, who also gives the odds. */
interface Terms {
  clock: Clock | null;
  color: Color | "random";
  rules?: Partial<Rules>;
  quick?: true;
  odds?: number;
}

/** Terms as their chooser sees them. */
export function termsAsChosen(say: Say, { clock, quick, color, odds }: Terms): string {
  return [
    describeClock(say, clock, quick),
    color === "random" ? say("challenge.anySide") : say("join.side", { color: say(`sides.${color}`) }),
    ...(odds ? [say("home.give", { count: odds })] : []),
  ].join(" · ");
}

/** A challenge's terms as a taker sees them. */
export function termsOf(say: Say, terms: Terms): string {
  const color = say(terms.color === "white" ? "sides.black" : "sides.white");
  const side = terms.color === "random" ? say("challenge.anySide") : say("challenge.side", { color });
  const odds = terms.odds ? [say("join.odds", { name: say("game.opponent"), count: terms.odds })] : [];
  return [describeClock(say, terms.clock, terms.quick), side, ...odds, ...forbiddenIn(say, terms)].join(" · ");
}

/** An open invite's terms, as whoever takes it sees them. */
export function termsOfInvite(say: Say, game: Game): string {
  const { players, clock, quick, odds, start } = game;
  return [
    say("join.side", { color: say(players.white ? "sides.black" : "sides.white") }),
    describeClock(say, clock, quick),
    ...forbiddenIn(say, quick ? { ...game, clock: null } : game),
    ...(odds ? [say("join.odds", { name: nameOf(say, game, odds.by), count: odds.pieces })] : []),
    ...(start === START || odds ? [] : [say("join.custom")]),
  ].join(" · ");
}

/** "Wanda invites you to play Gounki". */
export function describeInvite(say: Say, { players }: Pick<Game, "players">): string {
  const name = visibleName((players.white ?? players.black)?.name);
  return name ? say("join.from", { name }) : say("join.anonymous");
}
