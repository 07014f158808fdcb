import type { JSX } from "preact";
import { challengerOf, termsOf } from "../../text/terms.ts";
import { findOpponent } from "../challenge/actions.ts";
import { ChallengeRow, OwnList } from "../challenge/list.tsx";
import { say } from "../data/language.ts";
import { knownChallenges, knownTournaments } from "../data/read-games.ts";
import { Alert, useAction } from "../ui/action.tsx";
import { Button } from "../ui/controls.tsx";
import { useStore } from "../ui/store.ts";
import { TournamentRows } from "./tournaments.tsx";

function PublicList({ loading }: { loading: boolean }): JSX.Element {
  const challenges = useStore(knownChallenges);
  if (!challenges) return <small>{say(loading ? "site.loading" : "lobby.unread")}</small>;
  if (challenges.public.length === 0) {
    return <small>{say("lobby.empty")}</small>;
  }
  return (
    <ul class="list challenges">
      {challenges.public.map((challenge) => (
        <ChallengeRow
          key={challenge.id}
          id={challenge.id}
          title={challengerOf(say, challenge)}
          detail={termsOf(say, challenge)}
        />
      ))}
    </ul>
  );
}

/** The lists come last, so that no button moves under a finger as they arrive. */
export function OpenChallenges({ loading }: { loading: boolean }): JSX.Element {
  const action = useAction();
  const tournaments = useStore(knownTournaments)?.public ?? [];
  const { own: open = [], closed = [] } = useStore(knownChallenges) ?? {};
  const own = [...open, ...closed];
  return (
    <section class="card" aria-label={say("lobby.title")}>
      <Button label={say("lobby.find")} onClick={() => action.run(findOpponent)} />
      <Alert text={action.error} />
      {own.length > 0 && <OwnList challenges={own} />}
      <PublicList loading={loading} />
      <TournamentRows tournaments={tournaments} look="list challenges" />
      <small>
        <a href="/tournament">{say("tournament.run")}</a> · <a href="/challenge">{say("lobby.post")}</a>
      </small>
    </section>
  );
}
