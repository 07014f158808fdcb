import type { JSX } from "preact";
import type { Challenge } from "../../api/index.ts";
import { describeClock } from "../../text/terms.ts";
import { say } from "../data/language.ts";

export function describeStatus({ kind, status, closedBecause, games, maxGames }: Challenge): string {
  if (closedBecause) return say(`whyClosed.${closedBecause}`);
  if (status === "paused") return say("challenge.paused");
  if (kind) return say(kind === "wish" ? "wish.waiting" : "invitation.waiting");
  return say("ownChallenge.games", { games, maxGames });
}

export const titleOfOwn = ({ kind }: Challenge): string => say(kind === "wish" ? "wish.title" : "ownChallenge.title");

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
        title={`${titleOfOwn(challenge)} · ${describeClock(say, challenge.clock)}`}
        detail={describeStatus(challenge)}
      />
    ))}
  </ul>
);
