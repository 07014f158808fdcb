import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { HOW_PIECES_MOVE, PAGE_TITLES } from "../../text/site.ts";
import { say } from "../client/language.ts";
import { lazy } from "./controls.tsx";

const RuleList = lazy(async () => (await import("./rule-list.tsx")).RuleList, { quiet: true });

export function HowToMove(): JSX.Element {
  const [opened, setOpened] = useState(false);
  return (
    <details onToggle={() => setOpened(true)}>
      <summary>{say(HOW_PIECES_MOVE)}</summary>
      {opened && <RuleList />}
      <a href="/rules">{say(PAGE_TITLES.rules)}</a>
    </details>
  );
}
