// In a quick game, one move can be entered while the opponent thinks. It is played at once, if it is still legal.

import { useLayoutEffect, useState } from "preact/hooks";
import { type GameNode, landingsOf, legalMoves, type Move, originOf } from "../../engine/index.ts";
import type { BoardView } from "../board/board.ts";
import type { Session } from "../data/session.ts";

interface Premove {
  /** What the board needs in order to take one. It is empty when none can be entered. */
  view: Partial<BoardView>;
  isSet: boolean;
  cancel(): void;
}

/** `node` is what the board shows, if that is the latest position. `play` is given once it is the player's turn. */
export function usePremove(
  { game, me }: Session,
  node: GameNode | undefined,
  play: ((move: Move) => unknown) | undefined,
): Premove {
  const [entered, setEntered] = useState<{ move: Move; ply: number; takebacks: number }>();
  const cancel = (): void => setEntered(undefined);
  useLayoutEffect(() => {
    if (!entered || (game.ply < entered.ply && game.takebacks === entered.takebacks && !game.result)) return;
    cancel();
    const isDue = game.ply === entered.ply && game.takebacks === entered.takebacks;
    if (isDue && node && legalMoves(node.position).includes(entered.move)) play?.(entered.move);
  }, [game.version]);

  if (!node || !me || !game.quick || game.status !== "playing" || node.position.turn === me.color) {
    return { view: {}, isSet: false, cancel };
  }
  const view: Partial<BoardView> = {
    mover: me.color,
    goals: entered && [originOf(entered.move), ...landingsOf(entered.move)],
    onTap: cancel,
    onMove: (move) => setEntered({ move, ply: node.ply + 1, takebacks: game.takebacks }),
  };
  return { view, isSet: !!entered, cancel };
}
