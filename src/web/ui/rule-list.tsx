import type { JSX } from "preact";
import { RULES } from "../../text/rules.ts";
import { say } from "../client/language.ts";

export const RuleList = (): JSX.Element => (
  <ul>
    {Object.values(RULES).map((rule) => (
      <li key={rule[0]}>{say(rule)}</li>
    ))}
  </ul>
);
