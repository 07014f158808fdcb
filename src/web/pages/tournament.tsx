// /t/:id shows a tournament, and /tournament creates one.

import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { describeClock } from "../../text/terms.ts";
import { editionTitle } from "../../text/tournament.ts";
import { localDate, say } from "../data/language.ts";
import { DownloadGames } from "../people/download.tsx";
import { embedSnippets, Snippets } from "../share/snippets.tsx";
import { CreateTournament } from "../tournament/create.tsx";
import { Enter, Entered } from "../tournament/entrant.tsx";
import { ClubChat, NextEdition, Opening } from "../tournament/organiser.tsx";
import { type TournamentSession, useTournament } from "../tournament/session.ts";
import { Crosstables, Editions, Entrants, Ratings } from "../tournament/table.tsx";
import { LinkToReport } from "../ui/contact.tsx";
import { mount } from "../ui/mount.tsx";
import { WhoDialog } from "../who/played-before.tsx";

const askedId = /^\/t\/([^/]+)/.exec(location.pathname)?.[1];
const askedEdition = Number(new URLSearchParams(location.search).get("edition")) || undefined;

function Edition({ session }: { session: TournamentSession }): JSX.Element {
  const { tournament } = session;
  const { id, url, edition, editions, status, clock, rules, entrants, maxEntrants, groups, you } = tournament;
  const title = editionTitle(say, tournament);
  const isOpen = status === "open";
  const me = entrants.find((entrant) => entrant.id === you?.entrant);
  useEffect(() => {
    document.title = `${title} · Gounki`;
  }, [title, say.lang]);
  const terms = [
    say(`tournamentStatus.${status}`),
    describeClock(say, clock),
    !rules.vacation && say("challenge.noVacation"),
  ];
  return (
    <>
      <h1 dir="auto">{title}</h1>
      <p>{terms.filter(Boolean).join(" · ")}</p>
      {isOpen && !you?.organiser && <p>{say("tournament.howItGoes")}</p>}
      {isOpen && you?.organiser && <Opening session={session} />}
      {isOpen && !me && !you?.organiser && <Enter session={session} />}
      {me && <Entered session={session} entrant={me} />}
      {groups.length > 0 && <Crosstables tournament={tournament} />}
      {isOpen && (
        <>
          <h2>{say("tournament.places", { count: entrants.length, maxEntrants })}</h2>
          <Entrants session={session} />
          <small>{say("tournament.closes", { date: localDate(tournament.closesAt!) })}</small>
        </>
      )}
      {you?.organiser && !isOpen && edition === editions.length && <NextEdition session={session} />}
      <div class="folds">
        {isOpen && !me && you?.organiser && (
          <details>
            <summary>{say("tournament.playToo")}</summary>
            <Enter session={session} />
          </details>
        )}
        <Editions tournament={tournament} />
        <Ratings tournament={tournament} />
        {groups.length > 0 && (
          <details>
            <summary>{say("crosstable.tieBreaks")}</summary>
            <p>{say("crosstable.tieBreaksHow")}</p>
          </details>
        )}
        {you?.organiser && status === "playing" && (
          <details>
            <summary>{say("tournament.removeSomeone")}</summary>
            <Entrants session={session} />
          </details>
        )}
        {you?.organiser && <ClubChat session={session} />}
        <details>
          <summary>{say("ownChallenge.blog")}</summary>
          <Snippets snippets={[...embedSnippets({ tournament: id }), { label: "share.link", text: url }]} />
        </details>
      </div>
      {groups.length > 0 && (
        <DownloadGames
          label={say("tournament.download")}
          fileName={`gounki-${id}-${edition}.pgn`}
          path={`/api/tournaments/${id}/record?edition=${edition}&limit=50`}
        />
      )}
      <LinkToReport />
    </>
  );
}

function OneTournament({ id }: { id: string }): JSX.Element {
  const { session, failure } = useTournament(id, askedEdition);
  return (
    <div class="column tournament">
      {session ? <Edition session={session} /> : (failure ?? <p>{say("site.loading")}</p>)}
    </div>
  );
}

mount("tournament", () => (
  <>
    {askedId ? <OneTournament id={askedId} /> : <CreateTournament />}
    <WhoDialog />
  </>
));
