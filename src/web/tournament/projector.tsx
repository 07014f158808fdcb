// A live event on a classroom's wall: how to join, the time left, the table, and the boards in play.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Game, Tournament } from "../../api/index.ts";
import { SECOND } from "../../game/limits.ts";
import { titleOf } from "../../text/game.ts";
import { describeTimeLeft } from "../../text/terms.ts";
import { editionTitle, entrantName } from "../../text/tournament.ts";
import { takesEntries } from "../../tournament/rolling.ts";
import { say } from "../data/language.ts";
import { watchGame } from "../data/live.ts";
import { serverNow } from "../data/server-time.ts";
import { QrCode } from "../share/qr.tsx";
import { SmallBoard } from "../ui/small-board.tsx";
import { Standings } from "./table.tsx";

/** The time until nobody more is paired, and then that the last games are being played. */
export function TimeToEnd({ tournament: { endsAt, status } }: { tournament: Tournament }): JSX.Element | null {
  const [, redraw] = useState({});
  useEffect(() => {
    const timer = setInterval(() => redraw({}), SECOND);
    return () => clearInterval(timer);
  }, []);
  if (!endsAt || status !== "playing") return null;
  const left = Date.parse(endsAt) - serverNow();
  return (
    <b role="timer" class="time-to-end">
      {left > 0 ? say("myGames.timeLeft", { time: describeTimeLeft(say, left / SECOND) }) : say("event.lastGames")}
    </b>
  );
}

function LiveBoard({ id }: { id: string }): JSX.Element | null {
  const [game, onGame] = useState<Game>();
  useEffect(() => {
    const ignore = (): undefined => undefined;
    return watchGame({
      url: `${location.origin}/api/games/${id}`,
      lang: say.lang,
      onGame,
      onConnection: ignore,
      onGone: ignore,
    });
  }, []);
  if (!game) return null;
  return (
    <figure>
      <SmallBoard position={game.position} lastMove={game.moves.at(-1) ?? null} orientation="white" />
      <figcaption>{titleOf(say, game)}</figcaption>
    </figure>
  );
}

export function Projector({ tournament }: { tournament: Tournament }): JSX.Element {
  const { url, code, groups, entrants, status } = tournament;
  const inPlay = groups[0]?.games.filter(({ result }) => !result) ?? [];
  return (
    <div class={`projector ${status}`}>
      <div class="stack">
        <h1 dir="auto">{editionTitle(say, tournament)}</h1>
        {status === "playing" ? <TimeToEnd tournament={tournament} /> : <b>{say(`tournamentStatus.${status}`)}</b>}
        {takesEntries(tournament, serverNow()) && (
          <>
            <QrCode text={url} label={say("tournament.scan")} />
            {code && (
              <p>
                {location.host}/join <b class="join-code">{code}</b>
              </p>
            )}
          </>
        )}
      </div>
      {groups.length > 0 ? (
        <Standings tournament={tournament} />
      ) : (
        <p class="entered">{entrants.map((entrant) => entrantName(say, entrant)).join(" · ")}</p>
      )}
      <div class="boards">
        {inPlay.map(({ id }) => (
          <LiveBoard key={id} id={id} />
        ))}
      </div>
    </div>
  );
}
