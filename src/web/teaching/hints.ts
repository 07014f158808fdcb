// The line under the board that teaches a newcomer, in their first games.

import {
  type Color,
  type GameNode,
  heightOf,
  isDeployment,
  isMoveNode,
  landingsOf,
  lineTo,
  ownerOf,
  type Position,
  roundsIn,
  squaresIn,
} from "../../engine/index.ts";
import type { BoardView } from "../board/board.ts";
import type { MoveDraft } from "../board/move-draft.ts";
import { myGames } from "../data/games.ts";
import { say } from "../data/language.ts";
import { movesMade } from "../data/preferences.ts";

/** This is about three games. */
const MOVES_TO_LEARN = 50;
/** A player who has finished this many needs no hints on a new device either. */
const GAMES_TO_LEARN = 3;

const isLearning = (): boolean =>
  (movesMade.get() ?? 0) < MOVES_TO_LEARN &&
  myGames.get().games.filter(({ game }) => game.result && game.ply > 1).length < GAMES_TO_LEARN;

export const countMove = (): unknown => isLearning() && movesMade.update((count = 0) => count + 1);

function ruleOf(position: Position, { from, deploys }: MoveDraft): string {
  const stack = position.cells[from]!;
  const [rounds, squares] = [roundsIn(stack), squaresIn(stack)];
  if (deploys) return say("hints.deploy");
  if (heightOf(stack) === 1) return say(rounds ? "rules.round" : "hints.square");
  return say(rounds && squares ? "hints.mixed" : rounds ? "hints.rounds" : "hints.squares", { rounds, squares });
}

function makesStack(node: GameNode, color: Color): boolean {
  if (!isMoveNode(node) || node.parent.position.turn !== color || isDeployment(node.move)) return false;
  const met = node.parent.position.cells[landingsOf(node.move)[0]!];
  return !!met && ownerOf(met) === color;
}

/** Whether the last move of `color`, up to this node, made their first stack of the game. */
const hasFirstStack = (node: GameNode, color: Color): boolean =>
  (lineTo(node).find((earlier) => makesStack(earlier, color))?.ply ?? -Infinity) >= node.ply - 1;

/** The board's `hint` for the player of `color`, or nothing once they have learnt. */
export function hintsFor(node: GameNode, color: Color): BoardView["hint"] {
  if (!isLearning()) return undefined;
  return (draft) =>
    draft ? ruleOf(node.position, draft) : hasFirstStack(node, color) ? say("hints.firstStack") : undefined;
}
