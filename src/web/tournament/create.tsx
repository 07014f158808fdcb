import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { CODE_LENGTH, GAMES_AT_ONCE, HOUR, MAX_ENTRANTS, MIN_ENTRANTS } from "../../game/limits.ts";
import { api } from "../data/api.ts";
import { hasCode, PageError } from "../data/errors.ts";
import { say } from "../data/language.ts";
import { currentName, playerNamed } from "../data/name.ts";
import { withKey } from "../data/player.ts";
import { Alert, useAction } from "../ui/action.tsx";
import { leaveFor } from "../ui/address.ts";
import { Button, Check, Field } from "../ui/controls.tsx";
import { ClockField, clockIn, QUICK_CLOCKS, USUAL_CLOCK } from "../ui/term-fields.tsx";
import { PlayedBefore } from "../who/played-before.tsx";
import { DescriptionField, EndField, endIn, TitleField } from "./fields.tsx";

const KINDS = ["groups", "season", "event"] as const;

const NumberField = (props: { label: string; name: string; min: number; max: number; usual: number }): JSX.Element => (
  <Field label={props.label}>
    <input
      name={props.name}
      type="number"
      required
      min={props.min}
      max={props.max}
      defaultValue={String(props.usual)}
    />
  </Field>
);

export function CreateTournament(): JSX.Element {
  const action = useAction();
  const [kind, setKind] = useState<(typeof KINDS)[number]>("groups");
  const [choices, setChoices] = useState({ public: false, bots: false, vacation: true, chat: true });
  const [usualEnd] = useState(() => Date.now() + HOUR);
  async function create(fields: FormData): Promise<void> {
    const { vacation, chat, ...who } = choices;
    const body = {
      name: String(fields.get("title")),
      description: String(fields.get("description")) || undefined,
      format: kind === "groups" ? kind : ("rolling" as const),
      quick: kind === "event" || undefined,
      gamesAtOnce: Number(fields.get("gamesAtOnce")) || undefined,
      endsAt: endIn(fields),
      clock: clockIn(fields)!,
      maxEntrants: Number(fields.get("maxEntrants")),
      rules: { vacation, chat },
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
  const isEvent = kind === "event";
  return (
    <div class="column">
      <h1>{say("tournament.run")}</h1>
      <p>{say("tournament.what")}</p>
      <form class="stack" onSubmit={action.submit(create)}>
        <fieldset class="partners" aria-label={say("tournament.kind")}>
          {KINDS.map((one) => (
            <label key={one} class="check">
              <input type="radio" name="kind" checked={one === kind} onChange={() => setKind(one)} />
              <span>
                {say(`tournamentKinds.${one}`)} <small>{say(`tournamentKindHints.${one}`)}</small>
              </span>
            </label>
          ))}
        </fieldset>
        <TitleField />
        <ClockField
          key={isEvent}
          usual={isEvent ? QUICK_CLOCKS.at(-1)! : USUAL_CLOCK}
          offersQuick={isEvent && "only"}
        />
        {isEvent && <EndField usual={usualEnd} />}
        {isEvent && check("chat")}
        <details class="terms">
          <summary>{say("tournament.options")}</summary>
          <DescriptionField />
          <NumberField
            label={say(kind === "groups" ? "tournament.maxEntrants" : "tournament.placesInAll")}
            name="maxEntrants"
            min={MIN_ENTRANTS}
            max={MAX_ENTRANTS}
            usual={MAX_ENTRANTS}
          />
          {kind === "season" && (
            <>
              <NumberField
                label={say("tournament.gamesAtOnce")}
                name="gamesAtOnce"
                min={1}
                max={GAMES_AT_ONCE.most}
                usual={GAMES_AT_ONCE.usual}
              />
              <EndField />
            </>
          )}
          {!isEvent && check("vacation")}
          {!isEvent && check("chat")}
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

export function JoinByCode(): JSX.Element {
  const action = useAction();
  async function join(fields: FormData): Promise<void> {
    const { id } = await api("GET /api/codes/{code}", { params: { code: String(fields.get("code")).trim() } }).catch(
      (error) => {
        throw hasCode(error, "not_found") ? new PageError("event.badCode") : error;
      },
    );
    await leaveFor(`/t/${id}`);
  }
  return (
    <form class="column" onSubmit={action.submit(join)}>
      <h1>{say("event.joinByCode")}</h1>
      <Field label={say("event.code")}>
        <input
          name="code"
          class="join-code"
          required
          pattern=".*\w.*"
          minLength={CODE_LENGTH}
          maxLength={2 * CODE_LENGTH}
          autocomplete="off"
          autocapitalize="characters"
          spellcheck={false}
          autofocus
        />
      </Field>
      <Button label={say("event.go")} primary />
      <Alert text={action.error} />
    </form>
  );
}
