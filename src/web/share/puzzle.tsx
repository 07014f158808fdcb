import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { say } from "../data/language.ts";
import { DAILY } from "../data/puzzles.ts";
import { Field } from "../ui/controls.tsx";
import { embedSnippets, Snippets } from "./snippets.tsx";

/** A sidebar wants each day's puzzle, and a post the one that it speaks of. */
export function SharePuzzle({ number }: { number: number }): JSX.Element {
  const [puzzle, setPuzzle] = useState(DAILY);
  const link = `${location.origin}/puzzles${puzzle === DAILY ? "" : `#n=${puzzle}`}`;
  return (
    <>
      <Field label={say("puzzles.which")}>
        <select value={puzzle} onChange={({ currentTarget }) => setPuzzle(currentTarget.value)}>
          <option value={DAILY}>{say("puzzles.daily")}</option>
          <option value={number}>{say("puzzles.thisOne")}</option>
        </select>
      </Field>
      <Snippets snippets={[...embedSnippets({ puzzle }), { label: "share.wordPress", text: link }]} />
    </>
  );
}
