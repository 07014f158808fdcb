// A game's moves as a list, and the keys that step through it.

import { glyphOf, isMoveMark, parseComment } from "../../engine/index.ts";
import { type GameNode, type MoveNode, moveNumber } from "../../engine/record/tree.ts";
import type { Cursor, Step } from "./cursor.ts";
import { button, type Content, html } from "./dom.ts";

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
  // The list is one stop for the Tab key, however many moves it has.
  return button(number + node.text + mark, () => cursor.go(node), { tabindex: -1 });
}

/** Adds something of a page's own to a move's button. */
export type Decorate = (button: HTMLElement, node: MoveNode) => void;

type Buttons = Map<GameNode, HTMLElement>;

function drawMoves(list: HTMLElement, cursor: Cursor, decorate?: Decorate): Buttons {
  const buttons: Buttons = new Map();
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
    buttons.set(node, move);
    return [...lead, move, " ", ...between, ...after(node, between.length > 0)];
  }
  list.replaceChildren(...comment(cursor.root.comment), ...after(cursor.root, true));
  return buttons;
}

/** All that a list's content depends on. The tree is edited in place, so it must be looked through. */
function contentOf(cursor: Cursor, decorate?: Decorate): unknown[] {
  const content: unknown[] = [cursor, cursor.isGame && cursor.latest, decorate];
  const nodes = [cursor.root];
  for (const node of nodes) {
    content.push(node, node.children.length, node.lead, node.comment, node.marks?.join());
    nodes.push(...node.children);
  }
  return content;
}

/** What each list holds, so that a step through a long game only moves the mark. */
const drawn = new WeakMap<HTMLElement, { content: unknown[]; buttons: Buttons }>();

/** Fills `list` with a game's moves, comments and variations, and scrolls it, never the page, to the current one. */
export function showMoves(list: HTMLElement, cursor: Cursor, decorate?: Decorate): void {
  const hadFocus = list.matches(":focus-within");
  const content = contentOf(cursor, decorate);
  const last = drawn.get(list);
  const isDrawn = last?.content.length === content.length && last.content.every((part, at) => part === content[at]);
  const buttons = isDrawn ? last.buttons : drawMoves(list, cursor, decorate);
  drawn.set(list, { content, buttons });

  const [previous, current] = [list.querySelector("[aria-current]"), buttons.get(cursor.node)];
  if (previous) Object.assign(previous, { ariaCurrent: null, tabIndex: -1 });
  if (current) Object.assign(current, { ariaCurrent: "true", tabIndex: 0 });
  if (hadFocus) current?.focus({ preventScroll: true });
  list.scrollTop = (current?.offsetTop ?? 0) - list.clientHeight / 5;
}
