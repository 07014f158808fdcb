import type { JSX } from "preact";
import { HOW_PIECES_MOVE, RULES } from "../../text/rules.ts";
import { PAGE_TITLES } from "../../text/site.ts";
import { say } from "../client/language.ts";

export const HowToMove = (): JSX.Element => (
  <details>
    <summary>{say(HOW_PIECES_MOVE)}</summary>
    <ul>
      {Object.values(RULES).map((rule) => (
        <li key={rule[0]}>{say(rule)}</li>
      ))}
    </ul>
    <a href="/rules">{say(PAGE_TITLES.rules)}</a>
  </details>
);
