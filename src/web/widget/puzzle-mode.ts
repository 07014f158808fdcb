import type { Move, MoveNode } from "../../engine/index.ts";
import { PUZZLE } from "../../text/board.ts";
import type { Cursor } from "../board/cursor.ts";
import { Puzzle } from "./puzzle.ts";
import type { Stop, Viewer } from "./viewer.ts";

const REPLY_DELAY = 500;

/** The try at each solution, which a redraw in another language takes up again. */
const tries = new WeakMap<Cursor, Puzzle>();

/** Takes the viewer's record for the solution, and hides it. */
export function puzzleMode(viewer: Viewer, onSolved: () => void): Stop {
  const { say } = viewer;
  const puzzle = tries.get(viewer.cursor) ?? new Puzzle(viewer.cursor.root);
  tries.set(viewer.cursor, puzzle);
  const { cursor } = puzzle;
  let timer: ReturnType<typeof setTimeout> | undefined;

  function onMove(move: Move): void {
    if (!puzzle.attempt(move)) {
      viewer.draw();
      return;
    }
    if (!answer()?.children.length) onSolved();
  }

  /** Plays the defence's move in a moment, if it has one. */
  function answer(): MoveNode | undefined {
    const { node } = cursor;
    const [reply] = puzzle.movesFrom(node);
    if (reply) timer = setTimeout(() => puzzle.reveal(node, reply.move), REPLY_DELAY);
    return reply;
  }

  function status(): string {
    if (puzzle.wrongMove) return say(PUZZLE.wrong, { move: puzzle.wrongMove });
    return cursor.node.parent ? say(PUZZLE.right) : `${viewer.describePosition()}. ${say(PUZZLE.find)}`;
  }

  viewer.open(cursor);
  if (cursor.node.ply % 2 === 1 && cursor.node.children.length === 0) answer();
  viewer.prompt = () => {
    if (puzzle.movesFrom(cursor.node).length === 0) return { status: [say(PUZZLE.solved)] };
    const readersTurn = cursor.node.position.turn === cursor.root.position.turn;
    return { status: [status()], onMove: readersTurn ? onMove : undefined };
  };
  return () => clearTimeout(timer);
}
