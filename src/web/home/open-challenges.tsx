import type { JSX } from "preact";
import { challengerOf, termsOf } from "../../text/terms.ts";
import { ChallengeRow, OwnList } from "../challenge/list.tsx";
import { say } from "../data/language.ts";
import { knownChallenges, knownTournaments } from "../data/read-games.ts";
import { useStore } from "../ui/store.ts";
import { TournamentRows } from "./tournaments.tsx";

/** Who waits for a game, and what can be entered. It comes last, so that no button moves under a finger as it arrives. */
export function OpenChallenges(): JSX.Element | null {
  const tournaments = useStore(knownTournaments)?.public ?? [];
  const { own: open = [], closed = [], public: others = [] } = useStore(knownChallenges) ?? {};
  const own = [...open, ...closed];
  if (own.length + others.length + tournaments.length === 0) return null;
  return (
    <section class="card" aria-label={say("lobby.title")}>
      <h2>{say("lobby.title")}</h2>
      {own.length > 0 && <OwnList challenges={own} />}
      <ul class="list challenges">
        {others.map((challenge) => (
          <ChallengeRow
            key={challenge.id}
            id={challenge.id}
            title={challengerOf(say, challenge)}
            detail={termsOf(say, challenge)}
          />
        ))}
      </ul>
      <TournamentRows tournaments={tournaments} look="list challenges" />
    </section>
  );
}
