import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { type Color, opponent, parsePosition, rootNode } from "../../engine/index.ts";
import { makeStack } from "../../engine/stack.ts";
import { drawGround, drawPlay, HEIGHT, WIDTH } from "../../picture/drawing.ts";
import { titleOf } from "../../text/game.ts";
import { knownList } from "../data/games.ts";
import { localTime, say } from "../data/language.ts";
import { sideInThisTab } from "../data/seat-access.ts";
import type { KnownGame } from "../data/stored-shapes.ts";
import { Alert } from "../ui/action.tsx";
import { BoardArea, useBoard } from "../ui/board.tsx";
import { Drawing, StackIcon } from "../ui/drawing.tsx";
import { Name } from "../ui/name.tsx";

/** A picture and not a board, so that it cannot be played on as if it were live. */
export function LastKnown({ id, why }: { id: string; why: string }): JSX.Element {
  const seats = knownList().games.filter(({ game }) => game.id === id);
  const [known] = seats.toSorted((one, other) => other.game.version - one.game.version);
  if (!known) return <h1 class="column">{why}</h1>;
  const { game, color, seenAt } = known;
  const orientation = sideInThisTab(id) ?? color;
  const shapes = [...drawGround(orientation), ...drawPlay({ position: parsePosition(game.position), orientation })];
  return (
    <div class="table">
      <div class="lead">
        <h1>{say("unloaded.lastKnown")}</h1>
        <Alert text={why} passive />
      </div>
      <div class="board-area">
        <Drawing shapes={shapes} viewBox={`0 0 ${WIDTH} ${HEIGHT}`} label={`${say("board.board")} ${game.position}`} />
      </div>
      <div class="side">
        <b>{titleOf(say, game)}</b>
        {game.lastMove && <p>{say("game.lastMove", { move: game.lastMove })}</p>}
        <small>{say("unloaded.seen", { time: localTime(seenAt) })}</small>
      </div>
    </div>
  );
}

/** A game that waits for the player stands as their list has it, so it can be shown while the page asks. */
export function Expected({ known: { game, color } }: { known: KnownGame }): JSX.Element {
  const node = useMemo(() => rootNode(parsePosition(game.position)), [game.position]);
  const bar = (side: Color): JSX.Element => (
    <div class="player">
      <StackIcon stack={makeStack(side, 1, 0)} />
      <Name person={game.players[side]!} unnamed={say(`sides.${side}`)} />
    </div>
  );
  return (
    <div class="table game">
      <div class="lead">
        <h1>{say("site.loading")}</h1>
      </div>
      <BoardArea
        board={useBoard()}
        view={{ node, orientation: color }}
        above={bar(opponent(color))}
        below={bar(color)}
      />
    </div>
  );
}
