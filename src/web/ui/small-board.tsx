import type { JSX } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { type Color, opponent, parseCell, parsePosition } from "../../engine/index.ts";
import { drawGround, drawPlay, HEIGHT, WIDTH } from "../../picture/drawing.ts";
import { Drawing } from "./drawing.tsx";

interface SmallBoardProps {
  position: string;
  lastMove: string | null;
  orientation: Color;
}

function draw({ position: text, lastMove, orientation }: SmallBoardProps): JSX.Element {
  const position = parsePosition(text);
  // The path of a move needs the position before it, which a list does not have. Its cells are in its name.
  const touched = (lastMove?.match(/[a-h][1-8]/g) ?? []).flatMap((name) => parseCell(name) ?? []);
  const trail = { color: opponent(position.turn), path: [], touched, deploys: false };
  const play = drawPlay({ position, orientation, trail }).filter(({ kind }) => kind !== "label");
  return <Drawing shapes={[...drawGround(orientation), ...play]} viewBox={`0 0 ${WIDTH} ${HEIGHT}`} />;
}

/** It is drawn only while it is on or near the screen, so that a long list stays light. */
export function SmallBoard(props: SmallBoardProps): JSX.Element {
  const frame = useRef<HTMLDivElement>(null);
  const [near, setNear] = useState(false);
  useEffect(() => {
    const observer = new IntersectionObserver((changes) => setNear(changes.at(-1)!.isIntersecting), {
      rootMargin: "400px",
    });
    observer.observe(frame.current!);
    return () => observer.disconnect();
  }, []);
  const drawing = useMemo(() => near && draw(props), [near, props.position, props.lastMove, props.orientation]);
  return (
    <div ref={frame} class="small-board">
      {drawing}
    </div>
  );
}
