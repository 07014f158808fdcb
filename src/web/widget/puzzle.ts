import { follow, formatMove, type GameNode, type Move, play, rootNode } from "../../engine/index.ts";
import { winBy } from "../../engine/rules.ts";
import { PUZZLE } from "../../text/board.ts";
import type { Stop, Viewer } from "./viewer.ts";

const REPLY_DELAY = 500;

/** The viewer gets a tree of its own, holding only what has been found. Any variation of the solution will do. */
export function puzzleMode(viewer: Viewer, onSolved: () => void): Stop {
  const { say } = viewer;
  const solution = viewer.root;
  viewer.root = viewer.node = { ...rootNode(solution.position), comment: solution.comment };
  const inSolution = new Map([[viewer.root, solution]]);
  let timer: ReturnType<typeof setTimeout>;
  let wrong = "";

  function reveal(parent: GameNode, move: Move): GameNode {
    const node = follow(parent, move);
    const original = inSolution.get(parent)!.children.find((child) => child.move === move) ?? node;
    node.comment = original.comment;
    inSolution.set(node, original);
    return node;
  }

  function attempt(node: GameNode, move: Move): void {
    const right =
      inSolution.get(node)!.children.some((child) => child.move === move) || winBy(move, play(node.position, move));
    wrong = right ? "" : formatMove(node.position, move);
    const after = right ? reveal(node, move) : node;
    viewer.go(after);
    if (!right) return;
    const answer = inSolution.get(after)!.children[0];
    if (answer) timer = setTimeout(() => viewer.go(reveal(after, answer.move!)), REPLY_DELAY);
    if (!answer?.children[0]) onSolved();
  }

  viewer.frame = (node) => {
    const open = inSolution.get(node)!.children.length > 0;
    const prompt = node.ply ? say(PUZZLE.right) : `${viewer.standing()}. ${say(PUZZLE.find)}`;
    const status = !open ? say(PUZZLE.solved) : wrong ? say(PUZZLE.wrong, { move: wrong }) : prompt;
    return { status: [status], onMove: open && node.ply % 2 === 0 ? (move) => attempt(node, move) : undefined };
  };
  return () => clearTimeout(timer);
}
