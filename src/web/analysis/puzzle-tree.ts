import { type GameNode, type MoveNode, rootNode } from "../../engine/index.ts";
import { isBadMark } from "../../engine/record/annotations.ts";
import { follow } from "../../engine/record/tree.ts";

export const isWrongTry = ({ marks }: GameNode): boolean => marks?.some(isBadMark) ?? false;

/** Tries after a game's last move hang from a repeat of that move, which the copy merges with it. */
function copyFrom(start: GameNode): GameNode {
  const root = { ...rootNode(start.position), comment: start.comment };
  const repeats = start.parent?.children.filter((other) => other !== start && other.move === start.move) ?? [];
  const pairs = [start, ...repeats].map((original): [GameNode, GameNode] => [original, root]);
  for (const [original, copy] of pairs) {
    for (const child of original.children) {
      const next = follow(copy, child.move);
      next.lead ??= child.lead;
      next.comment ??= child.comment;
      next.marks ??= child.marks;
      pairs.push([child, next]);
    }
  }
  return root;
}

/**
 * What follows `start`, as a puzzle for the side to move. A right move comes first even where the game had a mistake,
 * and a line ends where the solver has no right move left. With no right first move, the tree has no moves at all.
 */
export function puzzleFrom(start: GameNode): GameNode {
  const root = copyFrom(start);
  const turns = [root];
  for (const { children } of turns) {
    const right: MoveNode[] = children.filter((child) => !isWrongTry(child));
    children.splice(0, Infinity, ...right, ...(right.length > 0 ? children.filter(isWrongTry) : []));
    for (const move of right) turns.push(...move.children);
  }
  return root;
}
