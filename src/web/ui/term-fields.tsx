import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { COLORS, type Color } from "../../engine/index.ts";
import { DAY, MAX_NAME_LENGTH, SECOND } from "../../game/limits.ts";
import type { Clock } from "../../game/match.ts";
import { describeClock } from "../../text/terms.ts";
import { say } from "../data/language.ts";
import { nameDraft } from "../data/preferences.ts";
import { Field } from "../ui/controls.tsx";

const days = (count: number): number => (count * DAY) / SECOND;

export const CLOCKS: Clock[] = [
  ...[1, 3, 7, 14].map((count) => ({ perMove: days(count) })),
  { bank: days(3), increment: days(0.5) },
  { bank: days(7), increment: days(1) },
  { bank: days(14), increment: days(2) },
];

export const colorIn = (fields: FormData): Color | "random" =>
  COLORS.find((color) => color === fields.get("color")) ?? "random";

/** What is typed outlasts a visit to another page, until the player's `known` name changes. */
export function NameField({ known }: { known: string }): JSX.Element {
  const draft = nameDraft.get();
  return (
    <Field label={say("site.name")}>
      <input
        name="name"
        maxLength={MAX_NAME_LENGTH}
        autocomplete="nickname"
        defaultValue={draft?.known === known ? draft.typed : known}
        onInput={({ currentTarget }) => nameDraft.save({ known, typed: currentTarget.value })}
      />
    </Field>
  );
}

interface TermFieldsProps {
  name: string;
  /** The field `clock` holds an index into these. */
  clocks: (Clock | null)[];
  usual: Clock | null;
}

/** What a game and a challenge both ask. */
export function TermFields({ name, clocks, usual }: TermFieldsProps): JSX.Element {
  const [chosen, choose] = useState(() => clocks.findIndex((clock) => JSON.stringify(clock) === JSON.stringify(usual)));
  return (
    <>
      <NameField known={name} />
      <Field label={say("home.color")}>
        <select name="color">
          <option value="random">{say("home.random")}</option>
          {COLORS.map((color) => (
            <option key={color} value={color}>
              {say(`sides.${color}`)}
            </option>
          ))}
        </select>
      </Field>
      <Field label={say("home.clock")}>
        <select name="clock" value={chosen} onChange={(event) => choose(event.currentTarget.selectedIndex)}>
          {clocks.map((clock, index) => (
            <option key={JSON.stringify(clock)} value={index}>
              {describeClock(say, clock)}
            </option>
          ))}
        </select>
      </Field>
    </>
  );
}
