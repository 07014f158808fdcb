import type { ComponentChildren, JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { type GameNode, parseMove } from "../../engine/index.ts";
import { BOARD } from "../../text/board.ts";
import { SITE } from "../../text/site.ts";
import css from "../board/board.css";
import { Board, type BoardView } from "../board/board.ts";
import { type Cursor, STEPS } from "../board/cursor.ts";
import { styleSheet } from "../board/dom.ts";
import { type Notes, showMoves } from "../board/move-list.ts";
import { STEP_SIGNS, stepOfKey } from "../board/steps.ts";
import { lang, say } from "../client/language.ts";
import { Alert, useAction } from "./action.tsx";
import { Button } from "./controls.tsx";
import { useSteady } from "./steady.ts";

document.adoptedStyleSheets = [styleSheet(css)];

export const useBoard = (): Board => useMemo(() => new Board(say), []);

interface BoardAreaProps {
  board: Board;
  view: BoardView;
  above?: ComponentChildren;
  below?: ComponentChildren;
  /** Buttons under the board. They give way to the board's own while a move is being entered. */
  children?: ComponentChildren;
}

export function BoardArea({ board, view, above, below, children }: BoardAreaProps): JSX.Element {
  const slot = useRef<HTMLDivElement>(null);
  const controls = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    slot.current!.replaceChildren(board.element);
    controls.current!.prepend(board.toolbar);
  }, [board]);
  useLayoutEffect(() => board.show(view));
  useLayoutEffect(() => board.translate(), [lang]);
  useSteady(slot, () => board.toolbar.hasChildNodes());
  return (
    <div class="board-area">
      {above}
      <div ref={slot} />
      <div ref={controls} class="controls">
        <div>{children}</div>
      </div>
      {below}
    </div>
  );
}

interface StepperProps {
  cursor: Cursor;
  onFlip?: () => void;
  /** Those that get a button. */
  steps?: readonly (typeof STEPS)[number][];
}

/** Buttons, and the arrow keys wherever nothing else wants them. */
export function Stepper({ cursor, onFlip, steps = STEPS }: StepperProps): JSX.Element {
  const first = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    function onKey(event: KeyboardEvent): void {
      const target = event.target as Element;
      const step = stepOfKey(event);
      const elsewhere =
        target.closest("input, textarea, select") || target.closest("dialog") !== first.current!.closest("dialog");
      if (step && !event.defaultPrevented && !elsewhere) cursor.step(step);
    }
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, [cursor]);
  return (
    <>
      {steps.map((step) => (
        <button
          key={step}
          ref={step === steps[0] ? first : undefined}
          type="button"
          class="sign"
          aria-label={say(BOARD[step])}
          title={say(BOARD[step])}
          aria-disabled={!cursor.destination(step)}
          onClick={() => cursor.step(step)}
        >
          {STEP_SIGNS[step]}
        </button>
      ))}
      {onFlip && (
        <button type="button" class="sign" aria-label={say(BOARD.flip)} title={say(BOARD.flip)} onClick={onFlip}>
          ⇅
        </button>
      )}
    </>
  );
}

export function MoveList({ cursor, notes }: { cursor: Cursor; notes?: Notes }): JSX.Element {
  const list = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => showMoves(list.current!, cursor, notes), [cursor, cursor.revision]);
  // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must take the focus
  return <section ref={list} class="moves" tabIndex={0} aria-label={say(BOARD.moves)} />;
}

/** Keep it on the page between turns, so that it keeps the focus and a phone its keyboard. */
export function TypeMove({ board, node }: { board: Board; node: GameNode }): JSX.Element {
  const action = useAction(node);
  const input = useRef<HTMLInputElement>(null);
  function enter(): void {
    const box = input.current!;
    if (!board.takesMoves) throw new Error(say(SITE.notNow));
    board.propose(parseMove(node.position, box.value), undefined, box);
    box.value = "";
  }
  return (
    <form onSubmit={action.submit(enter)}>
      <div class="row">
        <input
          ref={input}
          required
          autocapitalize="off"
          autocomplete="off"
          spellcheck={false}
          aria-label={say(SITE.typeMove)}
          placeholder={`${say(SITE.typeMove)} (b2-b3)`}
        />
        <Button label={SITE.enter} />
      </div>
      <Alert text={action.error} />
    </form>
  );
}
