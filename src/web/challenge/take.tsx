import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Challenge } from "../../api/index.ts";
import { MAX_NAME_LENGTH } from "../../game/limits.ts";
import { CHALLENGE, challengerOf, termsOf } from "../../text/challenge.ts";
import { HOME, MY_GAMES } from "../../text/home.ts";
import { JOINING } from "../../text/inviting.ts";
import { LOBBY } from "../../text/lobby.ts";
import { PAGE_TITLES, SITE } from "../../text/site.ts";
import { toFragment } from "../client/address.ts";
import { hasCode } from "../client/api.ts";
import { lang, say } from "../client/language.ts";
import { Alert, useAction } from "../ui/action.tsx";
import { Button, Field } from "../ui/controls.tsx";
import { nameDraft } from "../ui/name-draft.ts";
import { knownName, mayHavePlace, takeChallenge } from "./actions.ts";

export const Elsewhere = (): JSX.Element => (
  <div class="choices wrap">
    <a class="button" href="/">
      {say(LOBBY.others)}
    </a>
    <a class="button" href="/play">
      {say(PAGE_TITLES.play)}
    </a>
  </div>
);

/** Someone else's challenge: who, on what terms, and the click that takes it. */
export function TakeChallenge({ challenge }: { challenge: Challenge }): JSX.Element {
  const { id, status } = challenge;
  const action = useAction();
  const [refusal, setRefusal] = useState<unknown>();
  // If a click's answer was lost, the last place may be ours.
  const [canTake] = useState(() => status === "open" || mayHavePlace(id));
  async function take(fields: FormData): Promise<void> {
    setRefusal(undefined);
    await takeChallenge(id, String(fields.get("name"))).catch((error) => {
      setRefusal(error);
      throw error;
    });
  }
  if (!canTake && status === "closed") {
    return (
      <>
        <h1>{say(CHALLENGE.closed)}</h1>
        <Elsewhere />
      </>
    );
  }
  return (
    <>
      <h1>{say(CHALLENGE.title, { name: challengerOf(say, challenge) })}</h1>
      <p>{say(HOME.race)}</p>
      <form class="card" onSubmit={action.submit(take)}>
        <p>{termsOf(lang, challenge)}</p>
        {canTake ? (
          <>
            <Field label={SITE.name}>
              <input name="name" maxLength={MAX_NAME_LENGTH} autocomplete="nickname" {...nameDraft(knownName())} />
            </Field>
            <Button label={LOBBY.take} primary />
          </>
        ) : (
          <p class="urgent">{say(status === "paused" ? CHALLENGE.paused : CHALLENGE.full)}</p>
        )}
        <Alert text={action.error} />
        {hasCode(refusal, "already_playing", "too_many_games") && (
          <a class="button" href="/">
            {say(MY_GAMES.title)}
          </a>
        )}
        {(!canTake ||
          hasCode(refusal, "challenge_full", "challenge_paused", "challenge_closed", "challenge_refused")) && (
          <Elsewhere />
        )}
        <a href={`/learn${toFragment({ challenge: id })}`}>{say(JOINING.learn)}</a>
      </form>
    </>
  );
}
