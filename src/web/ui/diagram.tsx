import type { JSX } from "preact";
import { replay } from "../../engine/index.ts";
import { drawGround, drawPlay, HEIGHT, trailOf, WIDTH } from "../../picture/drawing.ts";
import { BOARD } from "../../text/board.ts";
import { say } from "../client/language.ts";
import { Drawing } from "./drawing.tsx";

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
      label={`${say(BOARD.board)} ${move ?? ""}`}
    />
  );
}
