// One game in the list: a small board, the opponent, and how it stands.

import type { JSX } from "preact";
import { opponent } from "../../engine/index.ts";
import { DAY, SECOND } from "../../game/limits.ts";
import { isTurnOf } from "../../game/view.ts";
import { headlineOf, nameOf } from "../../text/game.ts";
import { describeDuration } from "../../text/terms.ts";
import { myGames, pathToSeat } from "../data/games.ts";
import { say } from "../data/language.ts";
import type { KnownGame } from "../data/stored-shapes.ts";
import { UnreadCount } from "../people/unread.tsx";
import { Name } from "../ui/name.tsx";
import { SmallBoard } from "../ui/small-board.tsx";

type Shown = Omit<KnownGame, "seenAt">;

function describeState({ game, color, lost }: Shown, isGrouped?: boolean): string {
  const { offer } = game;
  if (lost && !game.result) return say("myGames.lostSeat");
  if (!lost && offer && offer.by !== color) return say(`offered.${offer.kind}`, { name: nameOf(say, game, offer.by) });
  // The heading above it says whose turn it is.
  return isGrouped && isTurnOf(game, color) ? "" : headlineOf(say, game, color);
}

function TimeLeft({ known: { game, color, lost }, now }: { known: Shown; now: number }): JSX.Element | null {
  if (lost || !game.deadline) return null;
  if (Date.parse(game.pausedUntil[game.turn] ?? "") > now) return <small>{say("myGames.onVacation")}</small>;
  const left = Date.parse(game.deadline) - now;
  return (
    <small class={game.turn === color && left < DAY / 2 ? "short-of-time" : undefined}>
      {left > 0 ? say("myGames.timeLeft", { time: describeDuration(say, left / SECOND) }) : say("myGames.timeUp")}
    </small>
  );
}

interface Props {
  known: Shown;
  now: number;
  isGrouped?: boolean;
}

/** What a card holds. */
export function GameSummaryCard({ known, now, isGrouped }: Props): JSX.Element {
  const { game, color } = known;
  const state = describeState(known, isGrouped);
  const person = game.players[opponent(color)] ?? { name: say("gamePage.openSeat") };
  return (
    <>
      <SmallBoard position={game.position} lastMove={game.lastMove} orientation={color} />
      <span class="lines">
        <Name person={person} id={known.opponentId ?? undefined} />
        {state && <span class="state">{state}</span>}
        <TimeLeft known={known} now={now} />
        <UnreadCount count={known.unread} />
        {game.lastMove && <small>{say("game.lastMove", { move: game.lastMove })}</small>}
        {game.tournament && (
          <small dir="auto">{myGames.get().tournamentNames?.[game.tournament.id] ?? say("pages.tournament")}</small>
        )}
      </span>
    </>
  );
}

export const GameCard = ({ known, now }: { known: KnownGame; now: number }): JSX.Element => (
  <li class="game-card">
    <a href={pathToSeat({ id: known.game.id, color: known.color })}>
      <GameSummaryCard known={known} now={now} isGrouped />
    </a>
  </li>
);
