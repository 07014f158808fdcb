import type { JSX } from "preact";
import type { Challenge } from "../../api/index.ts";
import { describeClock } from "../../text/terms.ts";
import { say } from "../data/language.ts";

export function describeStatus({ status, closedBecause, games, maxGames }: Challenge): string {
  if (closedBecause) return say(`whyClosed.${closedBecause}`);
  return status === "paused" ? say("challenge.paused") : say("ownChallenge.games", { games, maxGames });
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
        title={`${say("ownChallenge.title")} · ${describeClock(say, challenge.clock)}`}
        detail={describeStatus(challenge)}
      />
    ))}
  </ul>
);
