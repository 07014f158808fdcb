import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { MAX_ENTRANTS, MAX_TITLE_LENGTH, MIN_ENTRANTS } from "../../game/limits.ts";
import { api } from "../data/api.ts";
import { say } from "../data/language.ts";
import { currentName, playerNamed } from "../data/name.ts";
import { withKey } from "../data/player.ts";
import { Alert, useAction } from "../ui/action.tsx";
import { leaveFor } from "../ui/address.ts";
import { Button, Check, Field } from "../ui/controls.tsx";
import { ClockField, clockIn, USUAL_CLOCK } from "../ui/term-fields.tsx";
import { PlayedBefore } from "../who/played-before.tsx";

export function CreateTournament(): JSX.Element {
  const action = useAction();
  const [choices, setChoices] = useState({ public: false, bots: false, vacation: true });
  async function create(fields: FormData): Promise<void> {
    const { vacation, ...who } = choices;
    const maxEntrants = Number(fields.get("maxEntrants"));
    const body = {
      name: String(fields.get("title")),
      clock: clockIn(fields)!,
      maxEntrants,
      rules: { vacation },
      ...who,
    };
    const { tournament } = await withKey(await playerNamed(currentName()), (asPlayer) =>
      api("POST /api/tournaments", { ...asPlayer, body }),
    );
    await leaveFor(`/t/${tournament.id}`);
  }
  const check = (name: keyof typeof choices): JSX.Element => (
    <Check
      label={say(`tournamentChoices.${name}`)}
      checked={choices[name]}
      onChange={(on) => setChoices({ ...choices, [name]: on })}
    />
  );
  return (
    <div class="column">
      <h1>{say("tournament.run")}</h1>
      <p>{say("tournament.what")}</p>
      <form class="card" onSubmit={action.submit(create)}>
        <Field label={say("tournament.name")}>
          <input name="title" required maxLength={MAX_TITLE_LENGTH} autocomplete="off" />
        </Field>
        <ClockField usual={USUAL_CLOCK} />
        <details>
          <summary>{say("tournament.options")}</summary>
          <Field label={say("tournament.maxEntrants")}>
            <input
              name="maxEntrants"
              type="number"
              required
              min={MIN_ENTRANTS}
              max={MAX_ENTRANTS}
              defaultValue={String(MAX_ENTRANTS)}
            />
          </Field>
          {check("vacation")}
          {check("public")}
          {check("bots")}
        </details>
        <Button label={say("tournament.create")} primary />
        <Alert text={action.error} />
        <PlayedBefore />
      </form>
    </div>
  );
}
