import { type GameNode, lineFrom, moveNumber } from "../../engine/index.ts";
import { BOARD } from "../../text/board.ts";
import type { Say } from "../../text/phrase.ts";
import { button, html, refill } from "./dom.ts";

const MARKS = ["", "!", "?", "!!", "??", "!?", "?!"];

/** Fills `list` with a game's moves, comments and variations, and scrolls it, never the page, to the current one. */
export function showMoves(
  list: HTMLElement,
  root: GameNode,
  current: GameNode,
  select: (node: GameNode) => void,
): void {
  const comment = (text: string | undefined): (Node | string)[] => (text ? [html("i", {}, text), " "] : []);
  function line(first: GameNode): (Node | string)[] {
    return lineFrom(first).flatMap((node) => {
      const number = node === first || node.position.turn === "black" ? `${moveNumber(node)} ` : "";
      const text = number + node.text + (MARKS[node.marks?.[0] ?? 0] ?? "");
      const here = node === current;
      // One stop for the Tab key, not a thousand.
      const move = button(text, () => select(node), { "aria-current": here, tabindex: here ? 0 : -1 });
      const [main, ...others] = node.parent!.children;
      const variations = node === main ? others.map((other) => html("span", {}, "(", ...line(other), ") ")) : [];
      return [...comment(node.lead), move, " ", ...comment(node.comment), ...variations];
    });
  }
  refill(list, [...comment(root.comment), ...(root.children[0] ? line(root.children[0]) : [])], "[aria-current]");
  list.scrollTop = (list.querySelector<HTMLElement>("[aria-current]")?.offsetTop ?? 0) - list.clientHeight / 5;
}

/** Where each of the four stepping buttons leads, if anywhere. */
export function stepsFrom(
  say: Say,
  root: GameNode,
  node: GameNode,
): [sign: string, label: string, to: GameNode | undefined][] {
  const next = node.children[0];
  return [
    ["«", say(BOARD.first), node.parent && root],
    ["‹", say(BOARD.previous), node.parent],
    ["›", say(BOARD.next), next],
    ["»", say(BOARD.last), next && lineFrom(node).at(-1)],
  ];
}
