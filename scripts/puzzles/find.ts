// Finds the puzzle in a position, and proves it by exhaustive search.
import { search, winningMoves } from "../../src/computer/index.ts";
import { fastestLoss, fastestWin } from "../../src/computer/prove.ts";
import { follow, type GameNode, legalMoves, type Move, type Position, play, rootNode } from "../../src/engine/index.ts";

export interface Solution {
  root: GameNode;
  turns: number;
  isDefence: boolean;
}

/** Proving a fourth turn takes about fifty times as long. */
const MOST_TURNS = 3;
const MIN_STACKS = 8;
/** A solution that branches more than this is no puzzle. */
const MAX_BRANCHES = 3;
/** A defence must leave a game worth playing, and not only put off the loss. */
const HOLDS = { nodes: 60_000, score: -250 };

const isSparse = ({ cells }: Position): boolean => cells.filter(Boolean).length < MIN_STACKS;

/** Of the replies that hold out for all the turns left, the one that leaves the fewest ways to win. */
function toughestReply(position: Position, turns: number): Move {
  const preferred = search(position, { nodes: 5000 }).move;
  const options = legalMoves(position)
    .filter((move) => !fastestLoss(position, move, turns - 1))
    .map((move) => ({ move, ways: winningMoves(play(position, move), turns).length - Number(move === preferred) / 2 }));
  return options.sort((a, b) => a.ways - b.ways)[0]!.move;
}

/** Adds every move that wins in time, each with one defence. Says whether the tree stayed small. */
function solve(node: GameNode, turns: number): boolean {
  const winners = winningMoves(node.position, turns);
  // The board accepts any move that wins at once.
  if (turns === 1) return !!follow(node, winners[0]!);
  return (
    winners.length <= MAX_BRANCHES &&
    winners.every((move) => {
      const after = follow(node, move);
      return solve(follow(after, toughestReply(after.position, turns - 1)), turns - 1);
    })
  );
}

/** The side to move has one fastest way to win. */
export function winAt(position: Position): Solution | undefined {
  const turns = !isSparse(position) && fastestWin(position, MOST_TURNS);
  if (!turns || winningMoves(position, turns).length > 1) return undefined;
  const root = rootNode(position);
  return solve(root, turns) ? { root, turns, isDefence: false } : undefined;
}

/** Every move but one loses by force. */
export function defenceAt(position: Position): Solution | undefined {
  if (isSparse(position)) return undefined;
  const holding: Move[] = [];
  let turns = 0;
  for (const move of legalMoves(position)) {
    const loss = fastestLoss(position, move, MOST_TURNS);
    if (loss) turns = Math.max(turns, loss);
    else if (holding.push(move) > 1) return undefined;
  }
  const [move] = holding;
  if (move === undefined || !turns || fastestWin(position, MOST_TURNS)) return undefined;
  const root = rootNode(position);
  return -search(follow(root, move).position, HOLDS).score > HOLDS.score ? { root, turns, isDefence: true } : undefined;
}
