// The board as components: its area, its stepping buttons, its moves, and the box for typing one.

import type { ComponentChildren, JSX, RefObject } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { type GameNode, parseMove, parsePosition, rootNode } from "../../engine/index.ts";
import { Board, type BoardView } from "../board/board.ts";
import type { Path } from "../board/cursor.ts";
import { Cursor, STEPS } from "../board/cursor.ts";
import { type Decorate, showMoves, stepByKey } from "../board/move-list.ts";
import { PageError } from "../data/errors.ts";
import { say } from "../data/language.ts";
import { Alert, useAction } from "./action.tsx";
import { Button, Sign } from "./controls.tsx";
import { useStore } from "./store.ts";

/** A cursor over a game that is being played. Each move or takeback brings it to the latest position. */
export function useGameCursor(start: string, moves: Path): Cursor {
  const cursor = useMemo(() => new Cursor(rootNode(parsePosition(start))), [start]);
  // An effect would first draw the new game with the old position.
  useMemo(() => {
    cursor.setGame(moves);
    cursor.go(cursor.latest);
  }, [cursor, moves.join(" ")]);
  useStore(cursor.revision);
  return cursor;
}

/**
 * While `holds()`, scrolls so that whatever comes or goes above the board does not move it under a finger. A page cannot
 * scroll above its top, so a gap makes up the rest. It gives a function that closes the gap.
 */
function useSteady(element: RefObject<HTMLElement | null>, holds: () => boolean): () => void {
  const latest = useRef(holds);
  latest.current = holds;
  const closeGap = useRef<() => void>(undefined);
  useEffect(() => {
    const area = element.current!.parentElement!;
    const place = (): number => (element.current?.getBoundingClientRect().top ?? 0) + scrollY;
    let [last, gap, width] = [place(), 0, innerWidth];
    function adjust(isHeld: boolean): void {
      const shift = isHeld ? place() - last : 0;
      // Growth first fills the gap, and shrinking first scrolls back.
      const wanted = shift < 0 ? gap + Math.max(-shift - scrollY, 0) : Math.max(gap - shift, 0);
      const newGap = isHeld ? wanted : 0;
      const top = scrollY + shift + newGap - gap;
      [gap, width] = [newGap, innerWidth];
      area.style.marginTop = gap ? `${gap}px` : "";
      if (shift) scrollTo(scrollX, top);
      last = place();
    }
    closeGap.current = () => adjust(false);
    const observer = new ResizeObserver(() => adjust(latest.current() && width === innerWidth));
    if (area.previousElementSibling) observer.observe(area.previousElementSibling);
    return () => observer.disconnect();
  }, []);
  return () => closeGap.current?.();
}

export const useBoard = (): Board => useMemo(() => new Board(say), []);

interface BoardAreaProps {
  board: Board;
  view: BoardView;
  above?: ComponentChildren;
  below?: ComponentChildren;
  /** It stays where it is even while no move is being entered. */
  isSteady?: boolean;
  /** A steady board may move back up as this becomes true, since no finger is at work then. */
  maySettle?: boolean;
  /** Buttons under the board. They give way to the board's own while a move is being entered. */
  children?: ComponentChildren;
}

export function BoardArea({ board, view, above, below, isSteady, maySettle, children }: BoardAreaProps): JSX.Element {
  const slot = useRef<HTMLDivElement>(null);
  const controls = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    slot.current!.replaceChildren(board.element);
    controls.current!.prepend(board.toolbar);
  }, [board]);
  useLayoutEffect(() => board.show(view));
  useLayoutEffect(() => board.translate(), [say.lang]);
  // What goes from above the board as a game begins must leave no gap, so holding starts once that has been drawn.
  const wasSteady = useRef(false);
  useEffect(() => {
    wasSteady.current = false;
    if (isSteady) requestAnimationFrame(() => setTimeout(() => (wasSteady.current = true)));
  }, [isSteady]);
  const closeGap = useSteady(slot, () => (!!isSteady && wasSteady.current) || board.toolbar.hasChildNodes());
  useEffect(() => void (maySettle && closeGap()), [maySettle]);
  return (
    <div class="board-area">
      {above}
      <div ref={slot} class="board-slot" />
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
  /** The steps that get a button. */
  steps?: readonly (typeof STEPS)[number][];
}

/** Buttons, and the arrow keys wherever nothing else wants them. */
export function Stepper({ cursor, onFlip, steps = STEPS }: StepperProps): JSX.Element {
  const marker = useRef<HTMLElement>(null);
  useEffect(() => {
    function onKey(event: KeyboardEvent): void {
      const target = event.target as Element;
      const elsewhere =
        target.closest("input, textarea, select") || target.closest("dialog") !== marker.current!.closest("dialog");
      if (!elsewhere) stepByKey(cursor, event);
    }
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, [cursor]);
  return (
    <>
      {steps.map((step) => (
        <Sign
          key={step}
          icon={step}
          label={say(`board.${step}`)}
          aria-disabled={!cursor.destination(step)}
          onClick={() => cursor.step(step)}
        />
      ))}
      {onFlip && <Sign icon="flip" label={say("board.flip")} onClick={onFlip} />}
      <span ref={marker} hidden />
    </>
  );
}

export function MoveList({ cursor, decorate }: { cursor: Cursor; decorate?: Decorate }): JSX.Element {
  const list = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => showMoves(list.current!, cursor, decorate), [cursor, cursor.revision.get(), decorate]);
  // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must take the focus
  return <section ref={list} class="moves" tabIndex={0} aria-label={say("board.moves")} />;
}

/** Keep it on the page between turns, so that it keeps the focus and a phone its keyboard. */
export function TypeMove({ board, node }: { board: Board; node: GameNode }): JSX.Element {
  const action = useAction(node);
  const input = useRef<HTMLInputElement>(null);
  function enter(): void {
    const box = input.current!;
    if (!board.takesMoves) throw new PageError("site.notNow");
    board.propose(parseMove(node.position, box.value), undefined, box);
    box.value = "";
  }
  return (
    <form class="type-move" onSubmit={action.submit(enter)}>
      <div class="row">
        <input
          ref={input}
          required
          autocapitalize="off"
          autocomplete="off"
          spellcheck={false}
          aria-label={say("site.typeMove")}
          placeholder={`${say("site.typeMove")} (b2-b3)`}
        />
        <Button label={say("site.enter")} />
      </div>
      <Alert text={action.error} />
    </form>
  );
}
