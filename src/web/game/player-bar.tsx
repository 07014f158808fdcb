// Each side's name, captures and time.

import type { JSX } from "preact";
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
import { describePieces } from "../../text/game.ts";
import { say } from "../data/language.ts";
import type { Session } from "../data/session.ts";
import { StackIcon } from "../ui/drawing.tsx";
import { Name } from "../ui/name.tsx";
import { TimeLeft } from "./clock.tsx";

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

export function PlayerBar({ session, color, node }: { session: Session; color: Color; node: GameNode }): JSX.Element {
  const { game, me, isOpponentThere } = session;
  const mine = me?.color === color;
  const [rounds, squares] = capturedBy(color, node);
  const enemy = opponent(color);
  return (
    <div class={game.status === "playing" && game.turn === color ? "player to-move" : "player"}>
      <StackIcon stack={makeStack(color, 1, 0)} />
      <Name person={game.players[color] ?? { name: say("gamePage.openSeat") }} unnamed={say(`sides.${color}`)} />
      {mine && <span> ({say("gamePage.you")})</span>}
      {me && !mine && isOpponentThere && <span class="presence">{say("gamePage.here")}</span>}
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
