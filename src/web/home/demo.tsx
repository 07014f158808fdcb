// A short game that plays by itself, to show a newcomer what Gounki is.

import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { isMoveNode, replay, START } from "../../engine/index.ts";
import { trailOf } from "../../picture/drawing.ts";
import { Canvas } from "../board/canvas.ts";
import { say } from "../data/language.ts";

/** It has stacks, a deployment, captures and a way out. */
const GAME = replay(START, "d2-e2+ a7-b7+ f1-e2+ a8-b7+ e2-c4 b7-c6 c4*c5,b6,a7 c6xc5 a7xb8 c5-a3 b8-OUT".split(" "));
/** The deployment, which is what a still picture shows. */
const STILL_PLY = 7;
const MOVE_TIME = 1300;
const END_TIME = 3000;

/** A tap stops it, and starts it again. */
export function Demo(): JSX.Element {
  const canvas = useMemo(() => new Canvas(), []);
  const slot = useRef<HTMLButtonElement>(null);
  const [isCalm] = useState(() => matchMedia("(prefers-reduced-motion: reduce)").matches);
  const [isPlaying, setPlaying] = useState(!isCalm);
  const [ply, setPly] = useState(isCalm ? STILL_PLY : 0);
  useLayoutEffect(() => slot.current!.replaceChildren(canvas.element), []);
  useLayoutEffect(() => {
    const node = GAME[ply]!;
    const trail = isMoveNode(node) ? trailOf(node.parent.position, node.move) : undefined;
    const scene = { position: node.position, orientation: "white", trail } as const;
    canvas.draw(scene);
    if (node.parent && !isCalm) void canvas.animate(node.parent.position, scene, () => canvas.draw(scene));
  }, [ply]);
  useEffect(() => {
    const next = (ply + 1) % GAME.length;
    const timer = isPlaying ? setTimeout(setPly, next ? MOVE_TIME : END_TIME, next) : undefined;
    return () => clearTimeout(timer);
  }, [ply, isPlaying]);
  const label = say(isPlaying ? "home.stopDemo" : "home.playDemo");
  return (
    <button
      ref={slot}
      type="button"
      class="demo"
      aria-label={label}
      title={label}
      onClick={() => setPlaying(!isPlaying)}
    />
  );
}
