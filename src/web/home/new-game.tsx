import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { MAX_ODDS } from "../../game/odds.ts";
import { api, unanswered } from "../data/api.ts";
import { say } from "../data/language.ts";
import { takeNewSeat } from "../data/new-seat.ts";
import { knownName } from "../data/preferences.ts";
import { Alert, useAction } from "../ui/action.tsx";
import { leaveFor } from "../ui/address.ts";
import { Button, Check, Field } from "../ui/controls.tsx";
import { ClockAndColor, clockIn, colorIn, isQuick, NameField } from "../ui/term-fields.tsx";

const OddsField = (): JSX.Element => (
  <Field label={say("home.odds")}>
    <select name="odds">
      {Array.from({ length: MAX_ODDS + 1 }, (_, count) => (
        <option key={count} value={count}>
          {count ? say("home.give", { count }) : say("home.noOdds")}
        </option>
      ))}
    </select>
  </Field>
);

export function NewGame({ position }: { position: string | undefined }): JSX.Element {
  const action = useAction();
  const [listed, setListed] = useState(false);
  const [firstName] = useState(() => knownName.get() ?? "");
  async function create(fields: FormData): Promise<void> {
    const clock = clockIn(fields);
    const body = {
      name: String(fields.get("name")),
      color: colorIn(fields),
      clock,
      quick: isQuick(clock) || undefined,
      odds: Number(fields.get("odds")) || undefined,
      listed,
      position,
    };

    const { path } = await takeNewSeat({
      name: body.name,
      // A form opened before another tab learnt the name is still blank, and must not erase it.
      renamed: body.name !== firstName,
      repeats: !!unanswered("POST /api/games", {}),
      send: (asPlayer) => api("POST /api/games", { ...asPlayer, body }),
    });
    await leaveFor(path);
  }
  return (
    <form class="new-game" onSubmit={action.submit(create)}>
      <Button label={say("home.create")} primary />
      <Alert text={action.error} />
      <details>
        <summary>{say("home.options")}</summary>
        <NameField known={firstName} />
        <ClockAndColor usual={null} isClockOptional offersQuick />
        {!position && <OddsField />}
        <Check label={say("site.listed")} checked={listed} onChange={setListed} />
      </details>
    </form>
  );
}
