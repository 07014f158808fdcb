import { lineFrom, type MoveNode, moveNumber } from "../../engine/record/tree.ts";
import type { Cursor } from "./cursor.ts";
import { button, type Content, html, refill } from "./dom.ts";

/** The signs of `$1` to `$6`. */
const MARKS = ["", "!", "?", "!!", "??", "!?", "?!"];

const comment = (text: string | undefined): Content => (text ? [html("i", {}, text), " "] : []);

function moveButton(cursor: Cursor, node: MoveNode, startsLine: boolean): HTMLElement {
  const number = startsLine || node.position.turn === "black" ? `${moveNumber(node)} ` : "";
  const mark = MARKS[node.marks?.[0] ?? 0] ?? "";
  const current = node === cursor.node;
  // One stop for the Tab key, not a thousand.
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
