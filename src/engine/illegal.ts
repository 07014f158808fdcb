import { type Cell, fileOf, formatCell, OUT, rankOf } from "./cells.ts";
import { GounkiError } from "./errors.ts";
import { isDeployment, makeMove, originOf, pieceLeft } from "./move.ts";
import { type Position, stackAt } from "./position.ts";
import { ROUND_DIRECTIONS, type Route, routesOf, SQUARE_DIRECTIONS, walk } from "./routes.ts";
import { obstacleOn } from "./rules.ts";
import { BLACK, heightOf, ownerOf, ROUND, roundsIn, type Stack, squaresIn } from "./stack.ts";

/** Says why the stack on `from` cannot make an illegal move. */
export function whyIllegal(position: Position, from: Cell, landings: Cell[], deploys: boolean): GounkiError {
  const stack = stackAt(position, from);
  const cell = formatCell(from);
  if (!stack) return new GounkiError("no_piece", { cell });
  if (ownerOf(stack) !== position.turn) return new GounkiError("opponent_piece", { cell });

  const move = makeMove(from, landings.slice(0, 3));
  const wellFormed = landings.length <= 3 && deploys === isDeployment(move);
  const route = wellFormed && routesOf(stack, from).find((candidate) => candidate.move === move);
  if (route) return obstruction(position, stack, route);
  return deploys ? badDeployment(stack, from, landings) : badMovement(stack, from, landings[0]!);
}

function obstruction(position: Position, stack: Stack, route: Route): GounkiError {
  const { move, path } = route;
  const at = obstacleOn(position, route) ?? originOf(move);
  const cell = formatCell(at);
  const obstacle = stackAt(position, at);
  if (!isDeployment(move) && at !== path.at(-1)) return new GounkiError("blocked", { cell });
  if (ownerOf(obstacle) !== position.turn) return new GounkiError("deploy_capture", { cell });
  const arriving = isDeployment(move) ? path.filter((step) => step === at).length : heightOf(stack);
  return new GounkiError("too_high", { cell, count: heightOf(obstacle) + arriving });
}

const isBackward = (stack: Stack, from: Cell, to: Cell): boolean =>
  to !== OUT && (stack & BLACK ? rankOf(to) > rankOf(from) : rankOf(to) < rankOf(from));

function badMovement(stack: Stack, from: Cell, to: Cell): GounkiError {
  if (to === from) return new GounkiError("same_cell");
  if (to === OUT) return new GounkiError("out_of_reach");
  if (isBackward(stack, from, to)) return new GounkiError("backward");
  const [rounds, squares] = [roundsIn(stack), squaresIn(stack)];
  if (squares && SQUARE_DIRECTIONS.some((direction) => walk(stack, from, direction, 7).includes(to))) {
    return new GounkiError("square_range", { count: squares });
  }
  if (rounds && ROUND_DIRECTIONS.some((direction) => walk(stack, from, direction, 7).includes(to))) {
    return new GounkiError("round_range", { count: rounds });
  }
  return new GounkiError(!squares ? "round_direction" : !rounds ? "square_direction" : "crooked");
}

function badDeployment(stack: Stack, origin: Cell, landings: Cell[]): GounkiError {
  const count = heightOf(stack);
  if (count === 1) return new GounkiError("single_piece");
  const paths = routesOf(stack, origin).flatMap(({ move, path }) => (isDeployment(move) ? [path] : []));
  const wrong = landings.findIndex(
    (_, last) => !paths.some((path) => landings.slice(0, last + 1).every((cell, step) => cell === path[step])),
  );
  if (wrong < 0 || wrong >= count) return new GounkiError("step_count", { count });

  const steps = [origin, ...landings];
  const [from, to] = [steps[wrong]!, steps[wrong + 1]!];
  if (to === OUT) return new GounkiError("out_of_reach");
  if (isBackward(stack, from, to)) return new GounkiError("backward");
  const cell = formatCell(to);
  const distance = Math.max(Math.abs(fileOf(to) - fileOf(from)), Math.abs(rankOf(to) - rankOf(from)));
  if (distance !== 1) return new GounkiError("not_a_step", { cell, from: formatCell(from) });

  const left = landings.slice(0, wrong).map((landing, step) => pieceLeft(steps[step]!, landing));
  const piece = pieceLeft(from, to);
  const round = piece === ROUND;
  if (left.filter((other) => other === piece).length >= (round ? roundsIn(stack) : squaresIn(stack))) {
    return new GounkiError(round ? "no_round_left" : "no_square_left", { cell });
  }
  if (piece !== left.at(-1)) return new GounkiError("shape_order");
  return new GounkiError(round ? "rounds_turn" : "squares_turn");
}
