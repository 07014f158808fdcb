import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { api, unanswered } from "../data/api.ts";
import { say } from "../data/language.ts";
import { takeNewSeat } from "../data/new-seat.ts";
import { knownName } from "../data/preferences.ts";
import { pathToSeat } from "../data/seats.ts";
import { Alert, useAction } from "../ui/action.tsx";
import { leaveFor } from "../ui/address.ts";
import { Button, Check } from "../ui/controls.tsx";
import { ClockAndColor, clockIn, colorIn, NameField } from "../ui/term-fields.tsx";

export function NewGame({ position }: { position: string | undefined }): JSX.Element {
  const action = useAction();
  const [listed, setListed] = useState(false);
  const [firstName] = useState(() => knownName.get() ?? "");
  async function create(fields: FormData): Promise<void> {
    const body = {
      name: String(fields.get("name")),
      color: colorIn(fields),
      clock: clockIn(fields),
      listed,
      position,
    };

    const mine = await takeNewSeat({
      name: body.name,
      // A form opened before another tab learnt the name is still blank, and must not erase it.
      renamed: body.name !== firstName,
      repeats: !!unanswered("POST /api/games", {}),
      send: (token) => api("POST /api/games", { body, token }),
    });
    await leaveFor(pathToSeat(mine));
  }
  return (
    <form class="card" onSubmit={action.submit(create)}>
      <Button label={say("home.create")} primary />
      <Alert text={action.error} />
      <details>
        <summary>{say("home.options")}</summary>
        <NameField known={firstName} />
        <ClockAndColor usual={null} isClockOptional />
        <Check label={say("site.listed")} checked={listed} onChange={setListed} />
      </details>
    </form>
  );
}
