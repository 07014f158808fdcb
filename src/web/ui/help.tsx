// What helps a learner beside a board: the rules in brief, and the way back to their game.

import type { JSX } from "preact";
import { RULES_IN_SHORT } from "../../text/move.ts";
import { say } from "../data/language.ts";
import { lastGamePath } from "../data/preferences.ts";
import { useStore } from "./store.ts";

export const RulesInShort = (): JSX.Element => (
  <>
    <ul>
      {RULES_IN_SHORT.map((rule) => (
        <li key={rule}>{say(`rules.${rule}`)}</li>
      ))}
    </ul>
    <a href="/rules">{say("site.allRules")}</a>
  </>
);

export const HowToMove = (): JSX.Element => (
  <details>
    <summary>{say("site.howPiecesMove")}</summary>
    <RulesInShort />
  </details>
);

/** A link to the game that this tab last showed, however the player left it. */
export function WayBack(): JSX.Element | null {
  const path = useStore(lastGamePath);
  return path ? <a href={path}>{say("learn.back")}</a> : null;
}
