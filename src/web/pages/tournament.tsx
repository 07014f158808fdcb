// /t/:id shows a tournament, and /tournament creates one.

import type { ComponentChildren, JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Tournament } from "../../api/index.ts";
import type { Key } from "../../text/say.ts";
import { describeClock } from "../../text/terms.ts";
import { editionTitle } from "../../text/tournament.ts";
import { pairsAt, takesEntries } from "../../tournament/rolling.ts";
import { localDate, localTime, say } from "../data/language.ts";
import { gameInPlay } from "../data/live-event.ts";
import { serverNow } from "../data/server-time.ts";
import { DownloadGames } from "../people/download.tsx";
import { embedSnippets, Snippets } from "../share/snippets.tsx";
import { CreateTournament, JoinByCode } from "../tournament/create.tsx";
import { Enter, Entered } from "../tournament/entrant.tsx";
import { ClubChat, Corrections, HandOver, KeptOut, NextEdition, Opening, Running } from "../tournament/organiser.tsx";
import { Projector, TimeToEnd } from "../tournament/projector.tsx";
import { type TournamentSession, useTournament } from "../tournament/session.ts";
import { Editions, Entrants, Games, Ratings, Standings } from "../tournament/table.tsx";
import { Alert } from "../ui/action.tsx";
import { LinkToReport } from "../ui/contact.tsx";
import { mount } from "../ui/mount.tsx";
import { WhoDialog } from "../who/played-before.tsx";

const askedId = /^\/t\/([^/]+)/.exec(location.pathname)?.[1];
const askedEdition = Number(new URLSearchParams(location.search).get("edition")) || undefined;

const isProjector = location.hash === "#projector";

const Fold = ({ title, children }: { title: Key; children: ComponentChildren }): JSX.Element => (
  <details>
    <summary>{say(title)}</summary>
    {children}
  </details>
);

function describeTerms({ status, clock, quick, rules, endsAt }: Tournament): string {
  const terms = [
    say(`tournamentStatus.${status}`),
    describeClock(say, clock, quick),
    !rules.vacation && !quick && say("challenge.noVacation"),
    endsAt &&
      (status === "open" || (status === "playing" && !quick)) &&
      (Date.parse(endsAt) > serverNow()
        ? say("tournament.until", { time: localTime(endsAt) })
        : say("tournament.noNewGames")),
  ];
  return terms.filter(Boolean).join(" · ");
}

function Edition({ session }: { session: TournamentSession }): JSX.Element {
  const { tournament } = session;
  const { id, url, edition, editions, status, format, quick, description, entrants, maxEntrants, groups, you } =
    tournament;
  const [wasOrganiser] = useState(!!you?.organiser);
  const isOpen = status === "open";
  const isLatest = edition === editions.length;
  const me = entrants.find((entrant) => entrant.id === you?.entrant);
  const mayEnter = takesEntries(tournament, serverNow()) && (!me || me.left) && !you?.removed;
  const kind = format === "groups" ? format : quick ? "event" : "season";
  const game = quick && gameInPlay(tournament, you?.entrant);
  // It takes this page's place in the history, or Back would lead here and be sent on again.
  useEffect(() => void (game && location.replace(`/g/${game}`)), [game]);
  return (
    <>
      <h1 dir="auto">{editionTitle(say, tournament)}</h1>
      <p>
        {describeTerms(tournament)} {quick && <TimeToEnd tournament={tournament} />}
      </p>
      {description && (
        <p class="description" dir="auto">
          {description}
        </p>
      )}
      <Alert text={you?.removed && say("standing.removed")} passive />
      <Alert text={tournament.webhookEnded && say("tournament.chatEnded")} passive />
      {wasOrganiser && !you?.organiser && <p role="status">{say("tournament.handedOver")}</p>}
      {me?.left && <Entered session={session} entrant={me} />}
      {mayEnter && !you?.organiser && <p>{say(`howItGoes.${kind}`)}</p>}
      {mayEnter && !you?.organiser && <Enter session={session} />}
      {status === "playing" && isLatest && !me && !mayEnter && !you?.organiser && !you?.removed && (
        <p>{say("standing.tooLate")}</p>
      )}
      {isOpen && you?.organiser && <Opening session={session} />}
      {me && !me.left && <Entered session={session} entrant={me} />}
      {groups.length > 0 && <Standings tournament={tournament} />}
      {isOpen && (
        <>
          <h2>{say("tournament.places", { count: entrants.length, maxEntrants })}</h2>
          <Entrants session={session} />
          {!tournament.endsAt && <small>{say("tournament.closes", { date: localDate(tournament.closesAt!) })}</small>}
        </>
      )}
      {you?.organiser && pairsAt(tournament, serverNow()) && <Running session={session} />}
      {you?.organiser &&
        !takesEntries(tournament, serverNow()) &&
        (isLatest || (!askedEdition && status === "playing")) && <NextEdition session={session} />}
      <div class="folds">
        {format === "rolling" && !!groups[0]?.games.length && (
          <Fold title="event.games">
            <Games tournament={tournament} />
          </Fold>
        )}
        {mayEnter && you?.organiser && (
          <Fold title="tournament.playToo">
            <Enter session={session} />
          </Fold>
        )}
        <Editions tournament={tournament} />
        <Ratings tournament={tournament} />
        {groups.length > 0 && (
          <Fold title="crosstable.tieBreaks">
            <p>{say(format === "groups" ? "crosstable.tieBreaksHow" : "event.order")}</p>
          </Fold>
        )}
        {you?.organiser && status === "playing" && (
          <Fold title="tournament.people">
            <Entrants session={session} />
          </Fold>
        )}
        {!!tournament.removed?.length && (
          <Fold title="tournament.keptOut">
            <KeptOut session={session} />
          </Fold>
        )}
        {you?.organiser && (
          <>
            <Fold title="tournament.correct">
              <Corrections session={session} />
            </Fold>
            <Fold title="tournament.handOver">
              <HandOver session={session} />
            </Fold>
            <ClubChat session={session} />
          </>
        )}
        <Fold title="ownChallenge.blog">
          <Snippets snippets={[...embedSnippets({ tournament: id }), { label: "share.link", text: url }]} />
        </Fold>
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
  const { session, failure } = useTournament(id, askedEdition, !isProjector);
  const title = session && editionTitle(say, session.tournament);
  useEffect(() => {
    if (title) document.title = `${title} · Gounki`;
  }, [title, say.lang]);
  if (session && isProjector) return <Projector tournament={session.tournament} />;
  return (
    <div class="column tournament">
      {session ? <Edition session={session} /> : (failure ?? <p>{say("site.loading")}</p>)}
    </div>
  );
}

mount("tournament", () => (
  <>
    {askedId ? <OneTournament id={askedId} /> : location.hash === "#code" ? <JoinByCode /> : <CreateTournament />}
    <WhoDialog />
  </>
));
