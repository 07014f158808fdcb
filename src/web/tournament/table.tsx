// What anyone sees of an edition: who has entered, or the standings; and the ratings and the other editions.

import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Tournament } from "../../api/index.ts";
import { formatScore } from "../../engine/index.ts";
import { entrantName } from "../../text/tournament.ts";
import { GAMES_TO_TRUST } from "../../tournament/ratings.ts";
import type { LinkToGame } from "../board/crosstable.ts";
import { html } from "../board/dom.ts";
import { standingsView } from "../board/standings.ts";
import { localDate, say } from "../data/language.ts";
import { Name } from "../ui/name.tsx";
import { Remove, Rest } from "./entrant.tsx";
import type { TournamentSession } from "./session.ts";

export function Standings({ tournament }: { tournament: Tournament }): JSX.Element {
  const frame = useRef<HTMLDivElement>(null);
  const { groups, entrants, you, status } = tournament;
  // It is drawn again only if it has changed, since that loses the focus.
  useLayoutEffect(() => {
    const isOwn = ({ standings }: (typeof groups)[number]): number =>
      Number(standings.some(({ entrant }) => entrant === you?.entrant));
    const folds = (): HTMLDetailsElement[] => [...frame.current!.querySelectorAll("details")];
    const wereOpen = folds().map(({ open }) => open);
    const link: LinkToGame = (id, attributes, text) => html("a", { ...attributes, href: `/g/${id}` }, text);
    const views = groups
      .toSorted((a, b) => isOwn(b) - isOwn(a))
      .map((group) => standingsView(say, tournament, group, link));
    frame.current!.replaceChildren(...views);
    for (const [index, fold] of folds().entries()) fold.open = !!wereOpen[index];
  }, [JSON.stringify([groups, entrants, you, status]), say.lang]);
  return <div ref={frame} class="card" />;
}

/** A rolling edition has no crosstable, so its games are listed: those in progress, and then the latest. */
export function Games({ tournament: { groups, entrants } }: { tournament: Tournament }): JSX.Element {
  const nameOf = (id: string): string => entrantName(say, entrants.find((entrant) => entrant.id === id)!);
  return (
    <ul class="rows">
      {groups[0]!.games.toReversed().map(({ id, white, black, result, ...game }) => (
        <li key={id}>
          <a href={`/g/${id}`}>
            <span class="lines">{say("game.versus", { white: nameOf(white), black: nameOf(black) })}</span>
            <small>
              {game.void ? say("event.void") : result ? formatScore(result) : say("tournamentStatus.playing")}
            </small>
          </a>
        </li>
      ))}
    </ul>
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
          {you?.organiser && entrant.id !== you.entrant && (
            <>
              <Rest session={session} entrant={entrant} />
              <Remove session={session} entrant={entrant} />
            </>
          )}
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
