import type { Move } from "../../engine/index.ts";
import { PUZZLE } from "../../text/board.ts";
import { Puzzle } from "./puzzle.ts";
import type { Stop, Viewer } from "./viewer.ts";

const REPLY_DELAY = 500;

/** Takes the viewer's record for the solution, and hides it. */
export function puzzleMode(viewer: Viewer, onSolved: () => void): Stop {
  const { say } = viewer;
  const puzzle = new Puzzle(viewer.cursor.root);
  const { cursor } = puzzle;
  let timer: ReturnType<typeof setTimeout> | undefined;

  function onMove(move: Move): void {
    if (!puzzle.attempt(move)) {
      viewer.draw();
      return;
    }
    const { node } = cursor;
    const [reply] = puzzle.movesFrom(node);
    if (reply) timer = setTimeout(() => puzzle.reveal(node, reply.move), REPLY_DELAY);
    if (!reply?.children.length) onSolved();
  }

  function status(): string {
    if (puzzle.wrongMove) return say(PUZZLE.wrong, { move: puzzle.wrongMove });
    return cursor.node.parent ? say(PUZZLE.right) : `${viewer.describePosition()}. ${say(PUZZLE.find)}`;
  }

  viewer.open(cursor);
  viewer.prompt = () => {
    if (puzzle.movesFrom(cursor.node).length === 0) return { status: [say(PUZZLE.solved)] };
    const readersTurn = cursor.node.position.turn === cursor.root.position.turn;
    return { status: [status()], onMove: readersTurn ? onMove : undefined };
  };
  return () => clearTimeout(timer);
}
