import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { COLORS, type Color } from "../../engine/index.ts";
import { DAY, MAX_NAME_LENGTH, SECOND } from "../../game/limits.ts";
import type { Clock } from "../../game/match.ts";
import { HOME } from "../../text/home.ts";
import { SIDES } from "../../text/sides.ts";
import { SITE } from "../../text/site.ts";
import { describeClock } from "../../text/time.ts";
import { lang, say } from "../client/language.ts";
import { Field } from "../ui/controls.tsx";
import { nameDraft } from "../ui/name-draft.ts";

const days = (count: number): number => (count * DAY) / SECOND;

export const CLOCKS: Clock[] = [
  ...[1, 3, 7, 14].map((count) => ({ perMove: days(count) })),
  { bank: days(3), increment: days(0.5) },
  { bank: days(7), increment: days(1) },
  { bank: days(14), increment: days(2) },
];

export const colorIn = (fields: FormData): Color | "random" =>
  COLORS.find((color) => color === fields.get("color")) ?? "random";

interface TermFieldsProps {
  knownName: string;
  /** The field `clock` holds an index into these. */
  clocks: (Clock | null)[];
  usual: Clock | null;
}

/** What a game and a challenge both ask. */
export function TermFields({ knownName, clocks, usual }: TermFieldsProps): JSX.Element {
  const [chosen, choose] = useState(() => clocks.findIndex((clock) => JSON.stringify(clock) === JSON.stringify(usual)));
  return (
    <>
      <Field label={SITE.name}>
        <input name="name" maxLength={MAX_NAME_LENGTH} autocomplete="nickname" {...nameDraft(knownName)} />
      </Field>
      <Field label={HOME.color}>
        <select name="color">
          <option value="random">{say(HOME.random)}</option>
          {COLORS.map((color) => (
            <option key={color} value={color}>
              {say(SIDES[color])}
            </option>
          ))}
        </select>
      </Field>
      <Field label={HOME.clock}>
        <select name="clock" value={chosen} onChange={(event) => choose(event.currentTarget.selectedIndex)}>
          {clocks.map((clock, index) => (
            <option key={JSON.stringify(clock)} value={index}>
              {describeClock(lang, clock)}
            </option>
          ))}
        </select>
      </Field>
    </>
  );
}
