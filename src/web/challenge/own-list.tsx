import type { JSX } from "preact";
import type { Challenge } from "../../api/index.ts";
import { CHALLENGE } from "../../text/challenge.ts";
import { OWN_CHALLENGE, WHY_CLOSED } from "../../text/lobby.ts";
import { describeClock } from "../../text/time.ts";
import { lang, say } from "../client/language.ts";

export function standingOf({ status, closedBecause, games, maxGames }: Challenge): string {
  if (closedBecause) return say(WHY_CLOSED[closedBecause]);
  return status === "paused" ? say(CHALLENGE.paused) : say(OWN_CHALLENGE.games, { games, maxGames });
}

export const ChallengeRow = ({ id, title, detail }: { id: string; title: string; detail: string }): JSX.Element => (
  <li>
    <a href={`/c/${id}`}>
      <b>{title}</b> <small>{detail}</small>
    </a>
  </li>
);

export const OwnList = ({ challenges }: { challenges: Challenge[] }): JSX.Element => (
  <ul class="list challenges">
    {challenges.map((challenge) => (
      <ChallengeRow
        key={challenge.id}
        id={challenge.id}
        title={`${say(OWN_CHALLENGE.title)} · ${describeClock(lang, challenge.clock)}`}
        detail={standingOf(challenge)}
      />
    ))}
  </ul>
);
