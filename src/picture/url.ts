import { type Color, formatPosition, positionAfter } from "../engine/index.ts";

/** The path of a picture that never changes: the position after `moves`, with the last one drawn. */
export function boardImagePath(
  type: "png" | "svg",
  start: string,
  moves: readonly string[],
  orientation: Color,
  marksThreats = false,
): string {
  const move = moves.at(-1);
  const query = new URLSearchParams({
    position: formatPosition(positionAfter(start, moves.slice(0, -1))).replace(" ", "_"),
    ...(move && { move }),
    orientation,
    ...(marksThreats && { threats: "true" }),
  });
  return `/board.${type}?${query}`;
}
