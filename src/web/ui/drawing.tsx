import { h, type JSX } from "preact";
import type { Stack } from "../../engine/index.ts";
import { drawStack } from "../../picture/drawing.ts";
import { elementOf, type Shape } from "../../picture/shapes.ts";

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
