// A game's moves as a list, and the keys that step through it.

import { glyphOf, isMoveMark, parseComment } from "../../engine/index.ts";
import { type GameNode, type MoveNode, moveNumber } from "../../engine/record/tree.ts";
import type { Cursor, Step } from "./cursor.ts";
import { button, type Content, html, refill } from "./dom.ts";

const STEP_OF_KEY: Record<string, Step> = {
  ArrowLeft: "previous",
  ArrowRight: "next",
  ArrowUp: "previousLine",
  ArrowDown: "nextLine",
};

/**
 * Takes the step that a key asks for. A key that leads nowhere is left to scroll the page, and with Alt or Meta the
 * arrows are the browser's Back and Forward.
 */
export function stepByKey(cursor: Cursor, event: KeyboardEvent): void {
  const step = STEP_OF_KEY[event.key];
  if (!step || event.altKey || event.metaKey || event.defaultPrevented || !cursor.destination(step)) return;
  event.preventDefault();
  cursor.step(step);
}

function comment(written: string | undefined): Content {
  const text = parseComment(written).text;
  return text ? [html("i", {}, text), " "] : [];
}

const glyphsOf = (marks: readonly number[]): string =>
  [marks.filter(isMoveMark), marks.filter((mark) => !isMoveMark(mark))]
    .map((kind) => kind.map(glyphOf).join(" "))
    .join(" ")
    .trimEnd();

function moveButton(cursor: Cursor, node: MoveNode, startsLine: boolean): HTMLElement {
  const number = startsLine || node.position.turn === "black" ? `${moveNumber(node)} ` : "";
  const mark = glyphsOf(node.marks ?? []);
  const current = node === cursor.node;
  // The list is one stop for the Tab key, however many moves it has.
  const attributes = { "aria-current": current, tabindex: current ? 0 : -1 };
  return button(number + node.text + mark, () => cursor.go(node), attributes);
}

/** Adds something of a page's own to a move's button. */
export type Decorate = (button: HTMLElement, node: MoveNode) => void;

/** Fills `list` with a game's moves, comments and variations, and scrolls it, never the page, to the current one. */
export function showMoves(list: HTMLElement, cursor: Cursor, decorate?: Decorate): void {
  // Whatever follows the end of a game is a try, and is shown as a variation.
  const end = cursor.isGame && cursor.latest;
  const variation = (first: MoveNode): HTMLElement => html("span", {}, "(", ...line(first, true), ") ");
  function after(node: GameNode): Content {
    const [next, ...others] = node.children;
    return node === end ? node.children.map(variation) : next ? line(next, !node.parent, others) : [];
  }
  function line(node: MoveNode, startsLine: boolean, others: MoveNode[] = []): Content {
    const move = moveButton(cursor, node, startsLine);
    decorate?.(move, node);
    return [...comment(node.lead), move, " ", ...comment(node.comment), ...others.map(variation), ...after(node)];
  }
  refill(list, [...comment(cursor.root.comment), ...after(cursor.root)], "[aria-current]");
  const current = list.querySelector<HTMLElement>("[aria-current]");
  list.scrollTop = (current?.offsetTop ?? 0) - list.clientHeight / 5;
}
