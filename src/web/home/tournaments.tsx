import type { JSX } from "preact";
import type { TournamentHead } from "../../api/index.ts";
import { describeTournament, editionTitle } from "../../text/tournament.ts";
import { say } from "../data/language.ts";

export const TournamentRows = ({
  tournaments,
  look,
}: {
  tournaments: readonly TournamentHead[];
  look: string;
}): JSX.Element => (
  <ul class={look}>
    {tournaments.map((head) => (
      <li key={head.id}>
        <a href={`/t/${head.id}`}>
          <span class="lines">
            <b class="name" dir="auto">
              {editionTitle(say, { ...head, name: head.name || say("pages.tournament") })}
            </b>{" "}
            <small>{describeTournament(say, head)}</small>
          </span>
        </a>
      </li>
    ))}
  </ul>
);
