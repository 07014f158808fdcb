import { excerpt } from "../engine/errors.ts";
import { type Color, follow, type GameNode, GounkiError, opponent, parseMove, rootNode } from "../engine/index.ts";
import { canContinue, movesTo } from "../engine/record/tree.ts";
import { positionOf } from "./history.ts";
import { MAX_LINES } from "./limits.ts";
import { beginsWith, type Line } from "./lines.ts";
import { orRefuse, refuse } from "./problem.ts";
import type { Step } from "./step.ts";

interface Turn {
  ply: number;
  takebacks: number;
}

export interface LinesRequest extends Turn {
  lines: Line[];
}

export interface LinesEdit extends Turn {
  add: Line[];
  remove: Line[];
}

/** Adds a line to a tree and gives its end, or refuses its first illegal move. */
export function playLine(root: GameNode, line: Line): GameNode {
  let node = root;
  for (const text of line) {
    const parent = node;
    node =
      parent.children.find((child) => child.text === text) ??
      orRefuse("illegal_move", { move: excerpt(text) }, () => {
        if (!canContinue(parent)) throw new GounkiError("game_over");
        return follow(parent, parseMove(parent.position, text));
      });
  }
  return node;
}

const lineOf = (end: GameNode): Line => movesTo(end).map(({ text }) => text);

/**
 * Each line starts from the present position and ends with the seat's own move. On the seat's own turn a
 * line starts with the move that it means to make, which is never played for it: that is how a player
 * prepares for an opponent whose replies are instant.
 */
export function setLines(step: Step, color: Color, request: LinesRequest): void {
  step.requireCurrent(request);
  const root = rootNode(positionOf(step.match));
  const ends = request.lines.map((line, index) => {
    const end = playLine(root, line);
    const fork = movesTo(end).find(({ position, children }) => position.turn === color && children.length > 1);
    if (fork) refuse("lines_conflict", { move: fork.text });
    if (end.ply < 2 || end.position.turn !== opponent(color)) refuse("bad_line", { count: index + 1 });
    return end;
  });
  const lines = [...new Set(ends)].filter((end) => end.children.length === 0).map(lineOf);
  if (lines.length > MAX_LINES) refuse("too_many_lines", { count: MAX_LINES });
  step.seat(color).lines = lines;
  step.keep();
}

/** Changes the lines as they stand, so that a sender who is behind brings none back. */
export function editLines(step: Step, color: Color, { add, remove, ...turn }: LinesEdit): void {
  step.requireCurrent(turn);
  const root = rootNode(positionOf(step.match));
  const removed = remove.map((line) => lineOf(playLine(root, line)));
  const kept = step.seat(color).lines.filter((line) => !removed.some((start) => beginsWith(line, start)));
  // The new ones come first, so that a refusal counts lines as the sender did.
  setLines(step, color, { ...turn, lines: [...add, ...kept] });
}
