import { useLayoutEffect, useState } from "preact/hooks";
import type { Move } from "../../engine/index.ts";
import type { Board } from "../board/board.ts";
import type { Cursor } from "../board/cursor.ts";

/** A move to enter in the game. It is `unseen` if the board showed a later one, and must then be confirmed. */
export interface Chosen {
  move: Move;
  unseen: boolean;
}

export interface Exploring {
  /** The game stays in view while the explorer is only `asked` for, and has yet to load. */
  stage: "asked" | "shown" | undefined;
  ask(): void;
  onShown(): void;
  onLeave(chosen?: Chosen): void;
}

/** Lends the game's board to the explorer, and takes it back. */
export function useExploring(board: Board, cursor: Cursor): Exploring {
  const [{ stage, chosen }, setState] = useState<{ stage?: Exploring["stage"]; chosen?: Chosen }>({});
  useLayoutEffect(() => chosen && board.propose(chosen.move, chosen.unseen || undefined), [chosen]);
  return {
    stage,
    ask: () => setState({ stage: "asked" }),
    onShown: () => setState({ stage: "shown" }),
    onLeave(move) {
      cursor.go(cursor.latest);
      setState({ chosen: move });
    },
  };
}
