// Mines self-play for puzzles and writes public/puzzles.json: npm run puzzles -- [puzzles of each length]
import { writeFileSync } from "node:fs";
import { type Player, playGame } from "../bench/match.ts";
import { search, turnsToWin, winningMoves } from "../src/computer/index.ts";
import {
  follow,
  formatMoves,
  formatPosition,
  type GameNode,
  legalMoves,
  type Move,
  type Position,
  play,
  rootNode,
} from "../src/engine/index.ts";

const LENGTHS = [2, 3, 4];
const MIN_STACKS = 8;
/** A solution that branches more than this is no puzzle. */
const MAX_BRANCHES = 3;
const wanted = Number(process.argv[2] ?? 50);

/** The replies that hold out for all the turns left, those that leave the fewest ways to win first. */
function toughestReply(position: Position, turns: number): Move {
  const preferred = search(position, { nodes: 20_000 }).move;
  const options = legalMoves(position)
    .filter((move) => turns === 1 || winningMoves(play(position, move), turns - 1).length === 0)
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

const found = new Map(LENGTHS.map((turns) => [turns, [] as { position: string; turns: number; moves: string }[]]));
for (let seed = 1; [...found.values()].some((puzzles) => puzzles.length < wanted); seed++) {
  const player: Player = (position, history) => search(position, { nodes: 1500, noise: 80, seed, history }).move;
  for (const position of playGame({ white: player, black: player }, seed, 6).positions.slice(-14)) {
    const { score } = search(position, { nodes: 30_000 });
    const turns = (score > 0 && turnsToWin(score)) || 0;
    const puzzles = found.get(turns);
    if (!puzzles || puzzles.length >= wanted || position.cells.filter(Boolean).length < MIN_STACKS) continue;
    if (winningMoves(position, turns - 1).length > 0 || winningMoves(position, turns).length !== 1) continue;
    const root = rootNode(position);
    if (!solve(root, turns)) continue;
    puzzles.push({ position: formatPosition(position), turns, moves: formatMoves(root) });
    break;
  }
}

const mixed = Array.from({ length: wanted }, (_, index) => LENGTHS.map((turns) => found.get(turns)![index])).flat();
const rows = mixed.map((puzzle) => JSON.stringify(puzzle));
writeFileSync(new URL("../public/puzzles.json", import.meta.url), `[\n${rows.join(",\n")}\n]\n`);
console.log(`${mixed.length} puzzles`);
