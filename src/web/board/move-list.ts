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
  function variation(first: MoveNode): HTMLElement {
    const parts = ["(", ...line(first, true).slice(0, -1), ")"];
    // A line could otherwise break between a bracket and its move.
    const join = (from: number, count: number): unknown =>
      parts.splice(from, count, html("span", { class: "unbroken" }, ...parts.slice(from).slice(0, count)));
    const isMove = (index: number): boolean => parts.at(index) instanceof HTMLButtonElement;
    if (isMove(1)) join(0, parts.length === 3 ? 3 : 2);
    if (isMove(-2)) join(-2, 2);
    return html("span", {}, ...parts);
  }
  const variations = (firsts: MoveNode[]): Content => firsts.flatMap((first) => [variation(first), " "]);
  function after(node: GameNode, isInterrupted: boolean): Content {
    const [next, ...others] = node.children;
    return node === end ? variations(node.children) : next ? line(next, isInterrupted, others) : [];
  }
  /** Black's move has its number too if anything stands between it and White's. */
  function line(node: MoveNode, isInterrupted: boolean, others: MoveNode[] = []): Content {
    const [lead, between] = [comment(node.lead), [...comment(node.comment), ...variations(others)]];
    const move = moveButton(cursor, node, isInterrupted || lead.length > 0);
    decorate?.(move, node);
    return [...lead, move, " ", ...between, ...after(node, between.length > 0)];
  }
  refill(list, [...comment(cursor.root.comment), ...after(cursor.root, true)], "[aria-current]");
  const current = list.querySelector<HTMLElement>("[aria-current]");
  list.scrollTop = (current?.offsetTop ?? 0) - list.clientHeight / 5;
}
