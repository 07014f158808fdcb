// Offers of a draw, a takeback or a rematch, and where a finished game leads.

import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { opponent } from "../../engine/index.ts";
import { OFFER_KINDS } from "../../game/match.ts";
import { describeOfferNews, nameOf } from "../../text/game.ts";
import { api } from "../data/api.ts";
import { say } from "../data/language.ts";
import type { Session } from "../data/session.ts";
import { NewGameButton, termsAfter } from "../new-game/button.tsx";
import type { Action } from "../ui/action.tsx";
import { pathToTable, toFragment } from "../ui/address.ts";
import { Button } from "../ui/controls.tsx";
import { lazy } from "../ui/loading.tsx";
import { useInvitation } from "./invitation.ts";
import { useListedGame } from "./score.tsx";

const Invitations = lazy(async () => (await import("../challenge/invitations.tsx")).Invitations, { quiet: true });

/** The page of this seat's place in the rematch. A guest needs the link that the seat hands out. */
function pathToRematch({ game, me, seat }: Session): string | undefined {
  if (me?.byKey && game.rematch) return `/g/${game.rematch}${toFragment({ color: opponent(me.color) })}`;
  return seat?.rematch ? `/g/${seat.rematch.id}${toFragment({ seat: seat.rematch.token })}` : undefined;
}

/** Where a finished game leads: a rematch and a review. */
function Ending({ session }: { session: Session }): JSX.Element {
  const { game, me, seat, changeGame } = session;
  const listed = useListedGame(session);
  const next = pathToRematch(session);

  // A rematch agreed while the page is open leads straight to its board.
  const hadRematch = useRef(game.rematch !== null);
  useEffect(() => {
    if (hadRematch.current) return;
    if (next) location.assign(next);
    else if (me && game.rematch && !next) session.refresh().catch(() => undefined);
  }, [next, game.rematch]);

  const { opponentId, hasNews, isInvited, gameFromIt, reread } = useInvitation(session, listed);

  const offerRematch = (): Promise<void> =>
    changeGame((asSeat) => api("POST /api/games/{id}/offers", { ...asSeat, body: { kind: "rematch" } }));
  const agreed = game.lastOffer?.kind === "rematch" && game.lastOffer.outcome === "accepted";
  const color = me?.color ?? listed?.color;
  const other = color && !game.crowd && !seat?.opponentBlocked && game.players[opponent(color)];
  // A rematch changes the colours, and keeps odds that either side gave.
  const again = other && {
    opponent: { ...other, id: listed?.opponentId ?? undefined },
    terms: {
      ...termsAfter(game),
      color: opponent(color),
      odds: game.odds?.by === color ? game.odds.pieces : undefined,
    },
    offerRematch: seat && game.rules.rematch ? offerRematch : undefined,
  };
  function nextStep(): JSX.Element | false {
    if (game.tournament) {
      return (
        <a class="button primary" href={pathToTable(game.tournament)}>
          {say("tournament.toTable")}
        </a>
      );
    }
    if (game.rematch) {
      return (
        <a class="button primary" href={next ?? `/g/${game.rematch}`}>
          {say("offers.toRematch")}
        </a>
      );
    }
    if (isInvited) return false;
    if (gameFromIt) {
      return (
        <a class="button primary" href={`/g/${gameFromIt}`}>
          {say("offers.toGameTogether")}
        </a>
      );
    }
    // Until the seat has come, it is not known which button is right.
    if (game.offer || agreed || (me && !seat)) return false;
    return <NewGameButton look="primary" again={again || undefined} onInvited={reread} />;
  }
  return (
    <>
      {hasNews && <Invitations opponentId={opponentId} reread={reread} />}
      <div class="choices">
        {nextStep()}
        {game.ply > 0 && (
          <a class="button" href={`/analysis${toFragment({ game: game.id, orientation: me?.color, review: 1 })}`}>
            {say("offers.review")}
          </a>
        )}
      </div>
    </>
  );
}

interface Props {
  session: Session;
  action: Action;
}

/** The open offer with its answers. */
function Offer({ session: { game, me, changeGame }, action }: Props): JSX.Element | null {
  const { offer } = game;
  if (!me || !offer) return null;
  const answerWith = (answer: "accept" | "decline" | "withdraw"): Promise<void> =>
    action.run(() =>
      changeGame(({ params, token, color }) =>
        api("POST /api/games/{id}/offers/{offer}/{answer}", {
          params: { ...params, offer: offer.id, answer },
          token,
          color,
        }),
      ),
    );
  const mine = offer.by === me.color;
  return (
    <div class="card row spread offer" role="status">
      <span>
        {mine ? say(`offerSent.${offer.kind}`) : say(`offered.${offer.kind}`, { name: nameOf(say, game, offer.by) })}
      </span>
      <span class="row">
        {(mine ? (["withdraw"] as const) : (["accept", "decline"] as const)).map((answer) => (
          <Button
            key={answer}
            label={say(`offers.${answer}`)}
            primary={answer === "accept"}
            onClick={() => answerWith(answer)}
          />
        ))}
      </span>
      {mine && offer.kind === "draw" && game.turn === me.color && <small>{say("offers.withMove")}</small>}
    </div>
  );
}

/** What has happened that the board does not show. The seat's part stays until its player next moves. */
function newsOf({ game, me, seat }: Session): string[] {
  if (!me) return [];
  const { played, linesDropped, offers = {}, abortedBy } = seat?.news ?? {};
  const answers = OFFER_KINDS.map(
    (kind) => offers[kind] && !game.result && say(`offerNews.${kind}.own.${offers[kind]}`),
  );
  const news = [
    ...answers,
    ...describeOfferNews(say, game, me.color),
    played && say("news.played", { moves: played.join(", ") }),
    linesDropped && !game.result && say("news.linesDropped"),
    abortedBy &&
      (abortedBy === me.color ? say("news.youAborted") : say("news.aborted", { name: nameOf(say, game, abortedBy) })),
  ];
  return [...new Set(news.flatMap((text) => text || []))];
}

export function Offers(props: Props): JSX.Element {
  const { game } = props.session;
  return (
    <>
      {newsOf(props.session).map((news) => (
        <small key={news} role="status">
          {news}
        </small>
      ))}
      <Offer {...props} />
      {game.result && <Ending session={props.session} />}
    </>
  );
}
