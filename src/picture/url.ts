import { type Color, formatPosition, replay } from "../engine/index.ts";

/** The path of a picture that never changes: the position after `moves`, with the last one drawn. */
export function boardImagePath(
  type: "png" | "svg",
  start: string,
  moves: readonly string[],
  orientation: Color,
): string {
  const node = replay(start, moves).at(-1)!;
  const query = new URLSearchParams({
    position: formatPosition((node.parent ?? node).position).replace(" ", "_"),
    ...(node.text && { move: node.text }),
    orientation,
  });
  return `/board.${type}?${query}`;
}
