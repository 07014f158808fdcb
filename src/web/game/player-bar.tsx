// Each side's name, captures and time, and the notes on the clock.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Game } from "../../api/index.ts";
import {
  COLORS,
  type Color,
  type GameNode,
  isDeployment,
  landingsOf,
  opponent,
  roundsIn,
  squaresIn,
} from "../../engine/index.ts";
import { movesTo } from "../../engine/record/tree.ts";
import { makeStack, ownerOf } from "../../engine/stack.ts";
import { describePieces, nameOf } from "../../text/game.ts";
import { describeClock, describeDuration } from "../../text/terms.ts";
import { localDate, localTime, say } from "../data/language.ts";
import { StackIcon } from "../ui/drawing.tsx";
import { Name } from "../ui/name.tsx";

function capturedBy(color: Color, node: GameNode): [rounds: number, squares: number] {
  const taken = movesTo(node).flatMap(({ parent, move }) => {
    if (parent.position.turn !== color || isDeployment(move)) return [];
    const stack = parent.position.cells[landingsOf(move)[0]!];
    return stack && ownerOf(stack) !== color ? stack : [];
  });
  return [
    taken.reduce((sum, stack) => sum + roundsIn(stack), 0),
    taken.reduce((sum, stack) => sum + squaresIn(stack), 0),
  ];
}

function TimeLeft({ game, color }: { game: Game; color: Color }): JSX.Element | null {
  const [, redraw] = useState(0);
  const running = game.deadline !== null && game.turn === color;
  useEffect(() => {
    const timer = running ? setInterval(() => redraw(Date.now()), 1000) : undefined;
    return () => clearInterval(timer);
  }, [running]);
  const from = Math.max(Date.now(), Date.parse(game.pausedUntil[color] ?? "") || 0);
  const seconds = running ? (Date.parse(game.deadline!) - from) / 1000 : game.result ? undefined : game.banks?.[color];
  return seconds === undefined ? null : (
    <span role="timer" class={running ? "time running" : "time"}>
      {describeDuration(say, seconds)}
    </span>
  );
}

export function PlayerBar({
  game,
  color,
  node,
  mine,
}: {
  game: Game;
  color: Color;
  node: GameNode;
  mine: boolean;
}): JSX.Element {
  const [rounds, squares] = capturedBy(color, node);
  const enemy = opponent(color);
  return (
    <div class={game.status === "playing" && game.turn === color ? "player to-move" : "player"}>
      <StackIcon stack={makeStack(color, 1, 0)} />
      <Name person={game.players[color] ?? { name: say("gamePage.openSeat") }} unnamed={say(`sides.${color}`)} />
      {mine && <span> ({say("gamePage.you")})</span>}
      {rounds + squares > 0 && (
        <span
          class="captured"
          role="img"
          aria-label={say("gamePage.captured", { pieces: describePieces(say, rounds, squares) })}
        >
          {rounds > 0 && (
            <>
              <StackIcon stack={makeStack(enemy, 1, 0)} />
              {rounds}
            </>
          )}
          {squares > 0 && (
            <>
              <StackIcon stack={makeStack(enemy, 0, 1)} />
              {squares}
            </>
          )}
        </span>
      )}
      <TimeLeft game={game} color={color} />
    </div>
  );
}

/** The clock's terms, the deadline, who is on vacation, what an outage gave back, and when the game ended. */
export const ClockNotes = ({ game }: { game: Game }): JSX.Element => (
  <>
    {COLORS.map((color) => {
      const until = game.pausedUntil[color];
      return (
        until && <p key={color}>{say("gamePage.paused", { name: nameOf(say, game, color), time: localTime(until) })}</p>
      );
    })}
    {!!game.credited && <p>{say("gamePage.credited", { time: describeDuration(say, game.credited) })}</p>}
    {game.finishedAt && <small>{say("gamePage.ended", { date: localDate(game.finishedAt) })}</small>}
    {game.clock && !game.result && (
      <small>
        {describeClock(say, game.clock)}
        {game.deadline && ` · ${say("gamePage.deadline", { time: localTime(game.deadline) })}`}
      </small>
    )}
  </>
);
