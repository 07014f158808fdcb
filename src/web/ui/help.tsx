// What helps a learner beside a board: the rules in brief, and the way back to their game.

import type { JSX } from "preact";
import { say } from "../data/language.ts";
import { lastGamePath } from "../data/preferences.ts";
import { useStore } from "./store.ts";

const BRIEF_RULES = ["round", "square", "capture", "stacking", "range", "deployment", "bounce", "exit"] as const;

export const HowToMove = (): JSX.Element => (
  <details>
    <summary>{say("site.howPiecesMove")}</summary>
    <ul>
      {BRIEF_RULES.map((rule) => (
        <li key={rule}>{say(`rules.${rule}`)}</li>
      ))}
    </ul>
    <a href="/rules">{say("pages.rules")}</a>
  </details>
);

/** A link to the game that this tab last showed, however the player left it. */
export function WayBack(): JSX.Element | null {
  const path = useStore(lastGamePath);
  return path ? <a href={path}>{say("learn.back")}</a> : null;
}
