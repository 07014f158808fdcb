import type { JSX } from "preact";
import { opponent } from "../../engine/index.ts";
import { DAY, SECOND } from "../../game/limits.ts";
import { GAME, nameOf, OFFERED } from "../../text/game.ts";
import { PLAY } from "../../text/game-page.ts";
import { MY_GAMES } from "../../text/home.ts";
import { PAGE_TITLES } from "../../text/site.ts";
import { describeDuration } from "../../text/time.ts";
import { lang, localTime, say } from "../client/language.ts";
import { type ListEntry, pathOf } from "../client/my-games.ts";
import type { KnownGame } from "../client/stored-shapes.ts";
import { headline } from "../game/headline.ts";
import { SmallBoard } from "./small-board.tsx";

function stateOf({ game, color, lost }: KnownGame): string {
  const { offer } = game;
  if (lost && !game.result) return say(MY_GAMES.lostSeat);
  if (!lost && offer && offer.by !== color) return say(OFFERED[offer.kind], { name: nameOf(say, game, offer.by) });
  return headline(game, color);
}

function TimeLeft({ known: { game, color, lost }, now }: { known: KnownGame; now: number }): JSX.Element | null {
  if (lost || !game.deadline) return null;
  if (Date.parse(game.pausedUntil[game.turn] ?? "") > now) return <small>{say(MY_GAMES.onVacation)}</small>;
  const left = Date.parse(game.deadline) - now;
  return (
    <small class={game.turn === color && left < DAY / 2 ? "short-of-time" : undefined}>
      {left > 0 ? say(MY_GAMES.timeLeft, { time: describeDuration(lang, left / SECOND) }) : say(MY_GAMES.timeUp)}
    </small>
  );
}

function Summary({ known, outdated, now }: { known: KnownGame; outdated: boolean; now: number }): JSX.Element {
  const { game, color, seenAt } = known;
  const other = opponent(color);
  return (
    <>
      <SmallBoard position={game.position} lastMove={game.lastMove} orientation={color} />
      <b class="name">{game.players[other] ? nameOf(say, game, other, say(GAME.opponent)) : say(PLAY.openSeat)}</b>
      <span class="state">{stateOf(known)}</span>
      <TimeLeft known={known} now={now} />
      {game.lastMove && <small>{say(GAME.lastMove, { move: game.lastMove })}</small>}
      {outdated && <small>{say(MY_GAMES.asOf, { time: localTime(new Date(seenAt).toISOString()) })}</small>}
    </>
  );
}

interface GameCardProps {
  entry: ListEntry;
  now: number;
  onForget: (entry: ListEntry) => void;
}

export function GameCard({ entry, now, onForget }: GameCardProps): JSX.Element {
  const { known, gone, outdated } = entry;
  return (
    <li class="game-card">
      <a href={pathOf(entry)}>
        {known ? (
          <Summary known={known} outdated={outdated} now={now} />
        ) : (
          <>
            <div class="small-board" />
            <b class="name">{say(PAGE_TITLES.game)}</b>
            <span>{say(gone ? MY_GAMES.gone : MY_GAMES.unread)}</span>
          </>
        )}
      </a>
      {!known?.listed && (
        <button type="button" class="plain" onClick={() => onForget(entry)}>
          {say(MY_GAMES.forget)}
        </button>
      )}
    </li>
  );
}
