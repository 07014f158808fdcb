import type { JSX } from "preact";
import { challengerOf, termsOf } from "../../text/challenge.ts";
import { LOBBY } from "../../text/lobby.ts";
import { SITE } from "../../text/site.ts";
import { findOpponent } from "../challenge/actions.ts";
import { ChallengeRow, OwnList } from "../challenge/own-list.tsx";
import { lang, say } from "../client/language.ts";
import { Alert, useAction } from "../ui/action.tsx";
import { Button } from "../ui/controls.tsx";
import type { MyGamesState } from "./use-my-games.ts";

function PublicList({ challenges, loading }: MyGamesState): JSX.Element {
  if (!challenges) return <p>{say(loading ? SITE.loading : LOBBY.unread)}</p>;
  if (challenges.public.length === 0) {
    return (
      <p>
        {say(LOBBY.empty)} <a href="/play">{say(LOBBY.computer)}</a>
      </p>
    );
  }
  return (
    <ul class="list challenges">
      {challenges.public.map((challenge) => (
        <ChallengeRow
          key={challenge.id}
          id={challenge.id}
          title={challengerOf(say, challenge)}
          detail={termsOf(lang, challenge)}
        />
      ))}
    </ul>
  );
}

/** The lists come last, so that no button moves under a finger as they arrive. */
export function OpenChallenges({ state }: { state: MyGamesState }): JSX.Element {
  const action = useAction();
  const own = state.challenges?.own ?? [];
  return (
    <section class="card">
      <h2>{say(LOBBY.title)}</h2>
      <div class="choices wrap">
        <Button label={LOBBY.find} onClick={() => action.run(findOpponent)} />
        <a class="button" href="/challenge">
          {say(LOBBY.post)}
        </a>
      </div>
      <small>{say(LOBBY.findHelp)}</small>
      <Alert text={action.error} />
      {own.length > 0 && <OwnList challenges={own} />}
      <PublicList {...state} />
    </section>
  );
}
