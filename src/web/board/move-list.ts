import { lineFrom, type MoveNode, moveNumber } from "../../engine/record/tree.ts";
import type { Cursor } from "./cursor.ts";
import { button, type Content, html, refill } from "./dom.ts";

/** What is shown of a comment, and of a move's marks. */
export interface Notes {
  words(comment: string): string;
  glyphs(marks: readonly number[]): string;
}

function comment(written: string | undefined, notes?: Notes): Content {
  const text = written && notes ? notes.words(written) : written;
  return text ? [html("i", {}, text), " "] : [];
}

function moveButton(cursor: Cursor, node: MoveNode, startsLine: boolean, notes?: Notes): HTMLElement {
  const number = startsLine || node.position.turn === "black" ? `${moveNumber(node)} ` : "";
  const mark = notes?.glyphs(node.marks ?? []) ?? "";
  const current = node === cursor.node;
  // One stop for the Tab key, not a thousand.
  const attributes = { "aria-current": current, tabindex: current ? 0 : -1 };
  return button(number + node.text + mark, () => cursor.go(node), attributes);
}

function line(cursor: Cursor, first: MoveNode, notes?: Notes): Content {
  return lineFrom(first).flatMap((node) => {
    const [main, ...others] = node.parent.children;
    const variations =
      node === main ? others.map((other) => html("span", {}, "(", ...line(cursor, other, notes), ") ")) : [];
    const move = moveButton(cursor, node, node === first, notes);
    return [...comment(node.lead, notes), move, " ", ...comment(node.comment, notes), ...variations];
  });
}

/** Fills `list` with a game's moves, comments and variations, and scrolls it, never the page, to the current one. */
export function showMoves(list: HTMLElement, cursor: Cursor, notes?: Notes): void {
  const { root } = cursor;
  const [first] = root.children;
  refill(list, [...comment(root.comment, notes), ...(first ? line(cursor, first, notes) : [])], "[aria-current]");
  const current = list.querySelector<HTMLElement>("[aria-current]");
  list.scrollTop = (current?.offsetTop ?? 0) - list.clientHeight / 5;
}
