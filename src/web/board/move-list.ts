// A game's moves as a list, and the keys that step through it.

import { glyphOf, isMoveMark, parseComment } from "../../engine/index.ts";
import { lineFrom, type MoveNode, moveNumber } from "../../engine/record/tree.ts";
import type { Cursor, Step } from "./cursor.ts";
import { button, type Content, html, refill } from "./dom.ts";

/** The step that a key asks for. With Alt or Meta, the arrows are the browser's Back and Forward. */
export function stepOfKey({ key, altKey, metaKey }: KeyboardEvent): Step | undefined {
  if (altKey || metaKey) return undefined;
  if (key === "ArrowLeft") return "previous";
  return key === "ArrowRight" ? "next" : undefined;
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

function line(cursor: Cursor, first: MoveNode): Content {
  return lineFrom(first).flatMap((node) => {
    const [main, ...others] = node.parent.children;
    const variations = node === main ? others.map((other) => html("span", {}, "(", ...line(cursor, other), ") ")) : [];
    const move = moveButton(cursor, node, node === first);
    return [...comment(node.lead), move, " ", ...comment(node.comment), ...variations];
  });
}

/** Fills `list` with a game's moves, comments and variations, and scrolls it, never the page, to the current one. */
export function showMoves(list: HTMLElement, cursor: Cursor): void {
  const { root } = cursor;
  const [first] = root.children;
  refill(list, [...comment(root.comment), ...(first ? line(cursor, first) : [])], "[aria-current]");
  const current = list.querySelector<HTMLElement>("[aria-current]");
  list.scrollTop = (current?.offsetTop ?? 0) - list.clientHeight / 5;
}
