import { useEffect } from "preact/hooks";
import { parseMove, parsePosition } from "../../engine/index.ts";
import { turnKey } from "../../game/match.ts";
import type { Game } from "../../game/view.ts";
import type { Board } from "../board/board.ts";
import { fragment } from "../client/address.ts";

// Read as the page loads, since taking the seat clears the fragment.
let link: URLSearchParams | undefined = fragment();

/** Enters the move of a mail's link, once, if it is still that turn. The player must confirm it. */
export function useLinkedMove(board: Board, game: Game, canMove: boolean): void {
  useEffect(() => {
    if (!link || !canMove) return;
    const move = link.get("move") ?? "";
    const turn = `${link.get("ply")}-${link.get("takebacks")}`;
    link = undefined;
    if (turn === turnKey(game) && game.legalMoves.includes(move)) {
      board.propose(parseMove(parsePosition(game.position), move), true);
    }
  }, [canMove]);
}
