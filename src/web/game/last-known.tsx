import type { JSX } from "preact";
import { parsePosition } from "../../engine/index.ts";
import { drawGround, drawPlay, HEIGHT, WIDTH } from "../../picture/drawing.ts";
import { BOARD } from "../../text/board.ts";
import { GAME, titleOf } from "../../text/game.ts";
import { UNLOADED } from "../../text/unloaded.ts";
import { localTime, say } from "../client/language.ts";
import { knownList } from "../client/my-games.ts";
import { load } from "../client/storage.ts";
import { Alert } from "../ui/action.tsx";
import { Drawing } from "../ui/drawing.tsx";

/** A picture and not a board, so that it cannot be played on as if it were live. */
export function LastKnown({ id, why }: { id: string; why: string }): JSX.Element {
  const seats = knownList().games.filter(({ game }) => game.id === id);
  const [known] = seats.toSorted((one, other) => other.game.version - one.game.version);
  if (!known) return <h1 class="column">{why}</h1>;
  const { game, color, seenAt } = known;
  const orientation = load(`side.${id}`) ?? color;
  const shapes = [...drawGround(orientation), ...drawPlay({ position: parsePosition(game.position), orientation })];
  return (
    <div class="table">
      <div class="lead">
        <h1>{say(UNLOADED.lastKnown)}</h1>
        <Alert text={why} passive />
      </div>
      <div class="board-area">
        <Drawing shapes={shapes} viewBox={`0 0 ${WIDTH} ${HEIGHT}`} label={`${say(BOARD.board)} ${game.position}`} />
      </div>
      <div class="side">
        <b>{titleOf(say, game)}</b>
        {game.lastMove && <p>{say(GAME.lastMove, { move: game.lastMove })}</p>}
        <small>{say(UNLOADED.seen, { time: localTime(new Date(seenAt).toISOString()) })}</small>
      </div>
    </div>
  );
}
