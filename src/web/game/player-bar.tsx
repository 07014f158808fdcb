import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Game } from "../../api/index.ts";
import {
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
import { describePieces } from "../../text/board.ts";
import { nameOf } from "../../text/game.ts";
import { PLAY } from "../../text/game-page.ts";
import { describeDuration } from "../../text/time.ts";
import { lang, say } from "../client/language.ts";
import { StackIcon } from "../ui/drawing.tsx";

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
      {describeDuration(lang, seconds)}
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
      <span class="name">
        <bdi>{game.players[color] ? nameOf(say, game, color) : say(PLAY.openSeat)}</bdi>
        {mine && ` (${say(PLAY.you)})`}
      </span>
      {rounds + squares > 0 && (
        <span
          class="captured"
          role="img"
          aria-label={say(PLAY.captured, { pieces: describePieces(say, rounds, squares) })}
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
