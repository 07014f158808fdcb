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

const CLOCKS: Clock[] = [
  ...[1, 3, 7, 14].map((count) => ({ perMove: days(count) })),
  { bank: days(3), increment: days(0.5) },
  { bank: days(7), increment: days(1) },
  { bank: days(14), increment: days(2) },
];

/** A challenge cannot be quick, since both players must be there. */
export const QUICK_CLOCKS: Clock[] = [
  { bank: 600, increment: 5 },
  { bank: 300, increment: 3 },
];

export const isQuick = (clock: Clock | null): boolean =>
  QUICK_CLOCKS.some((quick) => JSON.stringify(quick) === JSON.stringify(clock));

export const USUAL_CLOCK: Clock = { perMove: days(3) };

export const colorIn = (fields: FormData): Color | "random" =>
  COLORS.find((color) => color === fields.get("color")) ?? "random";

/** What is typed outlasts a visit to another page, until the player's `known` name changes. */
export function NameField({ known, isRequired }: { known: string; isRequired?: boolean }): JSX.Element {
  const draft = nameDraft.get();
  return (
    <Field label={say(isRequired ? "site.requiredName" : "site.name")}>
      <input
        required={isRequired}
        name="name"
        maxLength={MAX_NAME_LENGTH}
        autocomplete="nickname"
        defaultValue={draft?.known === known ? draft.typed : known}
        onInput={({ currentTarget }) => nameDraft.save({ known, typed: currentTarget.value })}
      />
    </Field>
  );
}

export const clockIn = (fields: FormData): Clock | null => JSON.parse(String(fields.get("clock")));

interface TermsProps {
  /** It is chosen at first, and is offered even if it is not one of ours. */
  usual: Clock | null;
  isClockOptional?: boolean;
  offersQuick?: boolean | "only";
}

export function ClockField({ usual, isClockOptional, offersQuick }: TermsProps): JSX.Element {
  const [chosen, choose] = useState(JSON.stringify(usual));
  const clocks = new Map(
    [
      ...(isClockOptional ? [null] : []),
      ...(offersQuick ? QUICK_CLOCKS : []),
      ...(offersQuick === "only" ? [] : CLOCKS),
      usual,
    ].map((clock) => [JSON.stringify(clock), clock]),
  );
  return (
    <Field label={say("home.clock")}>
      <select name="clock" value={chosen} onChange={(event) => choose(event.currentTarget.value)}>
        {[...clocks].map(([value, clock]) => (
          <option key={value} value={value}>
            {describeClock(say, clock, offersQuick === "only" || (offersQuick && isQuick(clock)))}
          </option>
        ))}
      </select>
    </Field>
  );
}

/** What a game, a challenge and an invitation all ask. */
export function ClockAndColor({
  color: usual = "random",
  hidesClock,
  ...props
}: TermsProps & { color?: string; hidesClock?: boolean }): JSX.Element {
  const [chosen, choose] = useState(usual);
  return (
    <>
      {!hidesClock && <ClockField {...props} />}
      <Field label={say("home.color")}>
        <select name="color" value={chosen} onChange={(event) => choose(event.currentTarget.value)}>
          <option value="random">{say("home.random")}</option>
          {COLORS.map((color) => (
            <option key={color} value={color}>
              {say(`sides.${color}`)}
            </option>
          ))}
        </select>
      </Field>
    </>
  );
}
