import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { type Cell, formatCell, parseCell } from "../../engine/index.ts";
import { type Ink, parseComment } from "../../engine/record/annotations.ts";
import type { Board, BoardView } from "../board/board.ts";
import { say } from "../data/language.ts";
import { Button, Sign } from "../ui/controls.tsx";
import { withDrawing, withoutDrawings } from "./annotate.ts";
import type { AnalysisCursor } from "./cursor.ts";

const INKS: readonly Ink[] = ["G", "R", "Y", "B"];
const RIGHT_BUTTON = 2;

function cellUnder({ clientX, clientY }: MouseEvent): Cell | undefined {
  const name = document.elementFromPoint(clientX, clientY)?.closest("[role=gridcell]")?.getAttribute("data-cell");
  return name ? parseCell(name) : undefined;
}

/** The keys that chess sites have taught. */
function inkOfKeys({ shiftKey, altKey }: MouseEvent): Ink | undefined {
  if (shiftKey) return altKey ? "Y" : "R";
  return altKey ? "B" : undefined;
}

interface Pen {
  /** While the pen is in hand, the board takes its taps and no moves. */
  view: Partial<BoardView>;
  button: JSX.Element;
  tools: JSX.Element | undefined;
}

/** Draws on the board: by two taps or a drag with the pen in hand, and with the right button at any time. */
export function usePen(board: Board, cursor: AnalysisCursor): Pen {
  const { node } = cursor;
  const [ink, setInk] = useState<Ink>();
  const [start, setStart] = useState<Cell>();
  // A plain effect comes after the next paint, and could drop a tap that was quicker.
  useLayoutEffect(() => setStart(undefined), [node, ink]);

  function draw(from: Cell, to: Cell, color: Ink = ink ?? "G"): void {
    setStart(undefined);
    cursor.annotate({ comment: withDrawing(cursor.node.comment, color, from, to) });
  }

  useLayoutEffect(() => {
    const { element } = board;
    element.oncontextmenu = (event) => event.preventDefault();
    element.onkeydown = ({ key }) => {
      if (key === "Escape") setStart(undefined);
    };
    element.onmousedown = (down) => {
      const from = cellUnder(down);
      const right = down.button === RIGHT_BUTTON;
      if (from === undefined || !(right || (ink && down.button === 0))) return;
      function release(up: MouseEvent): void {
        const to = cellUnder(up);
        // A left click on one cell is a tap, which the board reports.
        if (from !== undefined && to !== undefined && (right || to !== from)) draw(from, to, inkOfKeys(down));
      }
      addEventListener("mouseup", release, { once: true });
    };
  });

  const { arrows, cells } = parseComment(node.comment);
  const onTap = (cell: Cell): void => (start === undefined ? setStart(cell) : draw(start, cell));
  return {
    view: ink ? { onMove: undefined, onTap, goals: start === undefined ? [] : [start] } : {},
    button: (
      <Sign
        icon="pen"
        class="sign pen"
        label={say("author.draw")}
        aria-pressed={Boolean(ink)}
        onClick={() => setInk(ink ? undefined : "G")}
      />
    ),
    tools: ink && (
      <div class="pen-tools">
        <div class="choices">
          {INKS.map((color) => (
            <button
              key={color}
              type="button"
              data-ink={color}
              aria-label={say(`inks.${color}`)}
              title={say(`inks.${color}`)}
              aria-pressed={color === ink}
              onClick={() => setInk(color)}
            />
          ))}
          <Button
            label={say("author.erase")}
            disabled={arrows.length + cells.length === 0}
            onClick={() => cursor.annotate({ comment: withoutDrawings(node.comment) })}
          />
        </div>
        <small aria-live="polite">
          {start === undefined ? say("author.drawHow") : say("author.drawFrom", { cell: formatCell(start) })}
        </small>
      </div>
    ),
  };
}
