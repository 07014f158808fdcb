import { follow, formatCell, type GameNode, type Move, type MoveNode, originOf } from "../../engine/index.ts";
import type { Cursor } from "../board/cursor.ts";
import { button } from "../board/dom.ts";
import { Puzzle } from "./puzzle.ts";
import type { Prompt, Stop, Viewer } from "./viewer.ts";

const REPLY_DELAY = 500;

/** The try at each solution, which a redraw in another language takes up again. */
const tries = new WeakMap<Cursor, Puzzle>();

interface PuzzleOptions {
  /** What the reader is asked, if more is known than that there is a best move. */
  task?: string;
  onSolved: () => void;
  /** Answers the wrong tries that the solution lacks. It gives no move if a try wins too, only later. */
  refutationAt?: (node: GameNode) => Promise<Move | undefined>;
}

/** Takes the viewer's record for the solution, and hides it. */
export function puzzleMode(viewer: Viewer, { task, onSolved, refutationAt }: PuzzleOptions): Stop {
  const { say } = viewer;
  const puzzle = tries.get(viewer.cursor) ?? new Puzzle(viewer.cursor.root);
  tries.set(viewer.cursor, puzzle);
  const { cursor } = puzzle;
  let timer: ReturnType<typeof setTimeout> | undefined;

  function onMove(move: Move): void {
    if (refutationAt) puzzle.foresee(move);
    if (puzzle.attempt(move)) {
      if (!answer()?.children.length) onSolved();
    } else if (puzzle.wrongMove) viewer.draw();
    else refute();
  }

  /** Plays the defence's move in a moment, if it has one. */
  function answer(): MoveNode | undefined {
    const { node } = cursor;
    const [reply] = puzzle.movesFrom(node);
    if (reply) timer = setTimeout(() => puzzle.reveal(node, reply.move), REPLY_DELAY);
    return reply;
  }

  /** Plays the answer to a wrong try in a moment, unless the reader has moved on. They can step through the rest. */
  function refute(): void {
    const { node } = cursor;
    function note(reply: Move | undefined): MoveNode | undefined {
      if (reply) return follow(node, reply);
      puzzle.slowerWins.add(node);
      viewer.draw();
      return undefined;
    }
    // With no computer to be had, the try is still said to be wrong.
    const computed = node.children[0] || refutationAt?.(node).then(note, () => undefined);
    timer = setTimeout(async () => (await computed) && cursor.node === node && cursor.step("next"), REPLY_DELAY);
  }

  const action = (label: string, change: () => void): HTMLElement =>
    button(label, () => {
      puzzle.wrongMove = undefined;
      change();
      viewer.open(puzzle.shown ?? cursor);
      viewer.draw();
    });
  const hint = action(say("puzzle.hint"), () => {
    if (isReadersTurn()) puzzle.hinted = cursor.node;
  });
  const solution = action(say("puzzle.solution"), () => puzzle.showSolution());
  const again = action(say("puzzle.again"), () => {
    puzzle.shown = undefined;
    const mistake = puzzle.mistakeBefore(cursor.node);
    if (mistake) cursor.remove(mistake);
  });

  const isReadersTurn = (): boolean => cursor.node.ply % 2 === 0;

  function prompt(): Prompt {
    const { node } = cursor;
    if (puzzle.shown) return { status: [say("puzzle.solution")], actions: [again] };
    const mistake = puzzle.mistakeBefore(node);
    if (mistake) {
      const reply = refutationAt && mistake.children[0]?.text;
      const facts = { move: mistake.text, reply: reply ?? "" };
      const verdict = puzzle.slowerWins.has(mistake) ? "puzzle.slower" : reply ? "puzzle.refuted" : "puzzle.wrong";
      return { status: [say(verdict, facts)], actions: [again] };
    }
    const [right] = puzzle.movesFrom(node);
    if (!right) return { status: [say("puzzle.solved")], actions: [solution] };
    const goals = puzzle.hinted === node ? [originOf(right.move)] : [];
    let status = node.parent ? say("puzzle.right") : (task ?? `${viewer.describePosition()}. ${say("puzzle.find")}`);
    if (goals.length > 0) status = say("puzzle.lookAt", { cell: formatCell(goals[0]!) });
    if (puzzle.wrongMove) status = say("puzzle.wrong", { move: puzzle.wrongMove });
    return { status: [status], actions: [hint, solution], goals, onMove: isReadersTurn() ? onMove : undefined };
  }

  viewer.open(puzzle.shown ?? cursor);
  if (!isReadersTurn() && cursor.node.children.length === 0) answer();
  viewer.prompt = prompt;
  return () => clearTimeout(timer);
}
