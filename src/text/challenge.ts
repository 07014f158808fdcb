import type { Color } from "../engine/index.ts";
import type { Clock, Rules } from "../game/match.ts";
import { allows } from "../game/view.ts";
import { GAME } from "./game.ts";
import { type Language, type Phrases, type Say, speaker } from "./phrase.ts";
import { SIDES } from "./sides.ts";
import { describeClock } from "./time.ts";

/** What the page, its preview and the widget all say. */
export const CHALLENGE = {
  anonymous: ["Anonymous", "Anonyme"],
  title: ["{name} challenges you to Gounki", "{name} vous défie au Gounki"],
  side: ["You play {color}", "Vous jouez les {color}"],
  anySide: ["Random colours", "Couleurs au hasard"],
  noTakeback: ["No takebacks", "Sans reprise de coup"],
  noVacation: ["No vacation", "Sans vacances"],
  playMe: ["Play me", "Jouez contre moi"],
  full: [
    "Every place is taken. One frees up when a game ends.",
    "Tout est pris. Une place se libère à chaque fin de partie.",
  ],
  paused: ["Paused during a vacation. It will open again.", "En pause pendant des vacances. Il rouvrira."],
  closed: ["This challenge is closed.", "Ce défi est fermé."],
  openAddress: ["To play me, open this address:", "Pour jouer contre moi, ouvrez cette adresse :"],
} as const satisfies Phrases;

export function challengerOf(say: Say, { name, bot }: { name: string; bot: boolean }): string {
  const shown = name || say(CHALLENGE.anonymous);
  return bot ? say(GAME.bot, { name: shown }) : shown;
}

/** What a game or a challenge forbids that a player would otherwise count on. */
export const forbiddenIn = (say: Say, terms: { clock: Clock | null; rules?: Partial<Rules> }): string[] => [
  ...(allows(terms, "takeback") ? [] : [say(CHALLENGE.noTakeback)]),
  ...(allows(terms, "vacation") || !terms.clock ? [] : [say(CHALLENGE.noVacation)]),
];

/** The terms as a taker sees them. `color` is the owner's. */
export function termsOf(
  lang: Language,
  terms: { clock: Clock; color: Color | "random"; rules?: Partial<Rules> },
): string {
  const say = speaker(lang);
  const takers = terms.color === "white" ? SIDES.black : SIDES.white;
  const side = terms.color === "random" ? say(CHALLENGE.anySide) : say(CHALLENGE.side, { color: say(takers) });
  return [describeClock(lang, terms.clock), side, ...forbiddenIn(say, terms)].join(" · ");
}
