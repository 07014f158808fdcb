// Still pictures of the board and its pieces.

import { h, type JSX } from "preact";
import type { Stack } from "../../engine/index.ts";
import { replay } from "../../engine/index.ts";
import { drawGround, drawPlay, drawStack, HEIGHT, trailOf, WIDTH } from "../../picture/drawing.ts";
import { elementOf, type Shape } from "../../picture/shapes.ts";
import { say } from "../data/language.ts";

/** A still picture. With no `label` it is decoration. */
export const Drawing = ({
  shapes,
  viewBox,
  label,
}: {
  shapes: Shape[];
  viewBox: string;
  label?: string;
}): JSX.Element => (
  <svg class="drawing" viewBox={viewBox} role="img" aria-label={label} aria-hidden={!label}>
    {shapes.map(elementOf).map(([tag, { class: _paint, ...attributes }, text]) => h(tag, attributes, text))}
  </svg>
);

export const StackIcon = ({ stack }: { stack: Stack }): JSX.Element => (
  <Drawing shapes={drawStack(stack, [50, 50])} viewBox="0 0 100 100" />
);

/** A position, with a move drawn on it before it is made. */
export function Diagram({ position, move }: { position: string; move?: string }): JSX.Element {
  const [before, after] = replay(position, move ? [move] : []);
  const scene = {
    position: before.position,
    orientation: "white",
    trail: after && trailOf(before.position, after.move),
  } as const;
  return (
    <Drawing
      shapes={[...drawGround("white"), ...drawPlay(scene)]}
      viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
      label={`${say("board.board")} ${move ?? ""}`}
    />
  );
}
