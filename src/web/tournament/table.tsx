// What anyone sees of an edition: who has entered, or the crosstables; and the ratings and the other editions.

import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Tournament } from "../../api/index.ts";
import { GAMES_TO_TRUST } from "../../tournament/ratings.ts";
import { crosstable } from "../board/crosstable.ts";
import { html } from "../board/dom.ts";
import { localDate, say } from "../data/language.ts";
import { Name } from "../ui/name.tsx";
import { Remove } from "./entrant.tsx";
import type { TournamentSession } from "./session.ts";

export function Crosstables({ tournament }: { tournament: Tournament }): JSX.Element {
  const frame = useRef<HTMLDivElement>(null);
  const { groups, entrants, you } = tournament;
  // It is drawn again only if it has changed, since that loses the focus.
  useLayoutEffect(() => {
    const isOwn = ({ standings }: (typeof groups)[number]): number =>
      Number(standings.some(({ entrant }) => entrant === you?.entrant));
    const tables = groups
      .toSorted((a, b) => isOwn(b) - isOwn(a))
      .map((group) =>
        crosstable(say, tournament, group, (id, attributes, text) =>
          html("a", { ...attributes, href: `/g/${id}` }, text),
        ),
      );
    frame.current!.replaceChildren(...tables);
  }, [JSON.stringify([groups, entrants, you]), say.lang]);
  return (
    <div class="card">
      <div ref={frame} class="stack" />
      <small>{say("crosstable.legend")}</small>
    </div>
  );
}

export function Entrants({ session }: { session: TournamentSession }): JSX.Element {
  const { entrants, you } = session.tournament;
  return (
    <ul class="rows">
      {entrants.map((entrant) => (
        <li key={entrant.id}>
          <span class="lines">
            <Name person={entrant} unnamed={say("challenge.anonymous")} />
          </span>
          {you?.organiser && entrant.id !== you.entrant && <Remove session={session} entrant={entrant} />}
        </li>
      ))}
    </ul>
  );
}

export function Ratings({ tournament }: { tournament: Tournament }): JSX.Element | null {
  const rated = tournament.ratings.filter(({ games }) => games > 0);
  if (rated.length === 0) return null;
  return (
    <details>
      <summary>{say("tournament.ratings")}</summary>
      <ol class="rows">
        {rated.map(({ entrant, name, rating, games }) => (
          <li key={entrant}>
            <span class="lines">
              <Name person={{ name }} unnamed={say("challenge.anonymous")} />
            </span>
            <small>{say("tournament.games", { count: games })}</small>
            <b class="rating">
              {rating}
              {games < GAMES_TO_TRUST && "?"}
            </b>
          </li>
        ))}
      </ol>
      <small>{say("tournament.ratingsHow", { count: GAMES_TO_TRUST })}</small>
    </details>
  );
}

export function Editions({
  tournament: { id, edition: shown, editions, groups },
}: {
  tournament: Tournament;
}): JSX.Element | null {
  const others = editions.filter(({ edition, status }) => edition !== shown && status !== "cancelled").reverse();
  if (others.length === 0) return null;
  return (
    <details open={groups.length === 0 || shown < editions.length}>
      <summary>{say("tournament.editions")}</summary>
      <ul class="rows">
        {others.map(({ edition, status, openedAt }) => (
          <li key={edition}>
            <a href={`/t/${id}${edition < editions.length ? `?edition=${edition}` : ""}`}>
              <span class="lines">
                <b class="name">{say("tournament.edition", { edition })}</b>
                <small>{say(`tournamentStatus.${status}`)}</small>
              </span>
              <small>{localDate(openedAt)}</small>
            </a>
          </li>
        ))}
      </ul>
    </details>
  );
}
