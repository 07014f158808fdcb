import type { JSX } from "preact";
import { say } from "../data/language.ts";
import { confirmsMoves, goesOn, playsSounds } from "../data/preferences.ts";
import { Check, Field, Setting } from "../ui/controls.tsx";
import { useStore } from "../ui/store.ts";

const SOUNDS = { quick: undefined, always: true, never: false } as const;

/** How the board behaves in this browser. */
export function Playing(): JSX.Element {
  const confirms = useStore(confirmsMoves) ?? true;
  const sounds = useStore(playsSounds);
  const choices = Object.keys(SOUNDS) as (keyof typeof SOUNDS)[];
  return (
    <Setting title={say("playing.title")}>
      <Check label={say("menu.confirmMoves")} checked={confirms} onChange={confirmsMoves.save} />
      <Check label={say("playing.goOn")} checked={!!useStore(goesOn)} onChange={goesOn.save} />
      <Field label={say("menu.sound")}>
        <select
          value={choices.find((choice) => SOUNDS[choice] === sounds)}
          onChange={({ currentTarget }) => playsSounds.save(SOUNDS[choices[currentTarget.selectedIndex]!])}
        >
          {choices.map((choice) => (
            <option key={choice} value={choice}>
              {say(`playing.${choice}`)}
            </option>
          ))}
        </select>
      </Field>
    </Setting>
  );
}
