import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Challenge } from "../../api/index.ts";
import { challengerOf, termsOf } from "../../text/terms.ts";
import { hasCode } from "../data/errors.ts";
import { say } from "../data/language.ts";
import { knownName, wasNameAsked } from "../data/preferences.ts";
import { Alert, useAction } from "../ui/action.tsx";
import { toFragment } from "../ui/address.ts";
import { Button } from "../ui/controls.tsx";
import { NameField } from "../ui/term-fields.tsx";
import { PlayedBefore } from "../who/played-before.tsx";
import { mayHavePlace, takeChallenge } from "./actions.ts";

export const Elsewhere = (): JSX.Element => (
  <div class="choices wrap">
    <a class="button" href="/">
      {say("lobby.others")}
    </a>
    <a class="button" href="/play">
      {say("pages.play")}
    </a>
  </div>
);

/** Someone else's challenge: who, on what terms, and the click that takes it. */
export function TakeChallenge({ challenge }: { challenge: Challenge }): JSX.Element {
  const { id, status, game } = challenge;
  const action = useAction();
  // If a click's answer was lost, the last place may be ours.
  const [canTake] = useState(() => status === "open" || mayHavePlace(id));
  function take(fields: FormData): Promise<void> {
    wasNameAsked.save(true);
    return takeChallenge(id, String(fields.get("name")));
  }
  if (game) {
    return (
      <>
        <h1>{say("challenge.playing", { name: challengerOf(say, challenge) })}</h1>
        <a class="button primary" href={`/g/${game}`}>
          {say("challenge.toGame")}
        </a>
      </>
    );
  }
  if (!canTake && status === "closed") {
    return (
      <>
        <h1>{say("challenge.closed")}</h1>
        <Elsewhere />
      </>
    );
  }
  return (
    <>
      <h1>{say("challenge.title", { name: challengerOf(say, challenge) })}</h1>
      <p>{say("home.race")}</p>
      <form class="card" onSubmit={action.submit(take)}>
        <p>{termsOf(say, challenge)}</p>
        {canTake ? (
          <>
            <NameField known={knownName.get() ?? ""} />
            <Button label={say("lobby.take")} primary />
          </>
        ) : (
          <p class="urgent">{say(status === "paused" ? "challenge.paused" : "challenge.full")}</p>
        )}
        <Alert text={action.error} />
        {hasCode(action.thrown, "already_playing", "too_many_games") && (
          <a class="button" href="/">
            {say("myGames.title")}
          </a>
        )}
        {(!canTake ||
          hasCode(action.thrown, "challenge_full", "challenge_paused", "challenge_closed", "challenge_refused")) && (
          <Elsewhere />
        )}
        <div class="quiet-links">
          <a href={`/learn${toFragment({ challenge: id })}`}>{say("join.learn")}</a>
          {canTake && <PlayedBefore />}
        </div>
      </form>
    </>
  );
}
