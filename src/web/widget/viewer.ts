import type { GameRecord } from "../../engine/index.ts";
import { type Color, formatMove, type Move, opponent, outcomeAt, parsePosition, rootNode } from "../../engine/index.ts";
import { overlayOf } from "../../picture/overlay.ts";
import { describeResult } from "../../text/game.ts";
import { RULES_IN_SHORT } from "../../text/move.ts";
import { isolate, type Say } from "../../text/say.ts";
import { Board, type BoardView } from "../board/board.ts";
import { Cursor, STEPS, type Step } from "../board/cursor.ts";
import { button, type Content, download, html, refill, setAttributes } from "../board/dom.ts";
import { type IconName, icon } from "../board/icons.ts";
import { showMoves, stepByKey } from "../board/move-list.ts";

/** Undoes whatever a mode has running. */
export type Stop = () => void;

/** What a mode says of the position shown, and what it does with a move there, if one may be played. */
export interface Prompt extends Pick<BoardView, "onMove" | "goals" | "warns" | "confirm" | "confirmLabel" | "overlay"> {
  status: Content;
  /** This takes the place of the moves. */
  instead?: HTMLElement;
  /** Buttons of its own, which take the room of First and Last. */
  actions?: HTMLElement[];
}

const signButton = (name: IconName, label: string, action: () => void): HTMLButtonElement =>
  button(icon(name), action, { class: "sign", "aria-label": label, title: label });

/** It lies in the board's corner, so that even a diagram has it, and opens over the board. */
function rulesFold(say: Say): HTMLElement {
  const list = html("ul", { tabindex: 0 }, ...RULES_IN_SHORT.map((rule) => html("li", {}, say(`rules.${rule}`))));
  return html("details", { class: "rules" }, html("summary", {}, say("site.rules")), list);
}

/** The widget's face: a board, stepping buttons, a line of status and the moves. */
export class Viewer {
  readonly say: Say;
  readonly board: Board;
  /** What stands under the board or beside it, and a diagram does without. */
  readonly panel: HTMLElement[];
  orientation: Color;
  /** This is said in place of whose turn it is. */
  caption: Content | undefined;
  /** It is called at each redraw. A mode with rules of its own replaces it. */
  prompt: () => Prompt;
  /** Gives the record that the reader may download, if there is one. */
  record: (() => string | Promise<string>) | undefined;
  /** It is called after each redraw. */
  onDraw: (() => void) | undefined;
  #cursor!: Cursor;
  #unlisten: Stop | undefined;
  readonly #stepButtons = new Map<Step, HTMLButtonElement>();
  readonly #actions = html("span", { class: "actions" });
  readonly #status = html("div", { class: "status", role: "status" });
  readonly #instead = html("div", { class: "instead" });
  readonly #moves: HTMLElement;
  readonly #download: HTMLElement;

  constructor(say: Say, cursor: Cursor, orientation: Color, explore: boolean) {
    this.say = say;
    this.orientation = orientation;
    this.open(cursor);
    this.prompt = () => ({
      status: this.caption ?? [this.describePosition()],
      onMove: explore && !this.isOver() ? (move) => this.cursor.play(move) : undefined,
    });
    this.board = new Board(say);
    this.board.element.append(rulesFold(say));
    this.#moves = html("div", { class: "moves", role: "group", tabindex: 0, "aria-label": say("board.moves") });
    for (const step of STEPS) {
      const stepButton = signButton(step, say(`board.${step}`), () => this.cursor.step(step));
      this.#stepButtons.set(step, stepButton);
    }
    const flip = signButton("flip", say("board.flip"), () => this.#flip());
    this.#download = signButton("download", say("site.download"), async () =>
      download("gounki.pgn", await this.record!()),
    );
    const buttons = html("div", {}, ...this.#stepButtons.values(), flip, this.#download, this.#actions);
    // A click anywhere on the board gives it the keys.
    this.board.element.tabIndex = -1;
    for (const element of [this.board.element, buttons, this.#moves])
      element.onkeydown = (event) => stepByKey(this.cursor, event);
    const controls = html("div", { class: "controls" }, this.board.toolbar, buttons);
    this.panel = [controls, this.#status, this.#instead, this.#moves];
  }

  get cursor(): Cursor {
    return this.#cursor;
  }

  /** Turns to another tree of moves. */
  open(cursor: Cursor): void {
    this.close();
    this.#cursor = cursor;
    this.#unlisten = cursor.revision.listen(() => this.draw());
  }

  /** Stops following the cursor, which another viewer may now take. */
  close(): void {
    this.#unlisten?.();
  }

  /** This and `textOf` spare widget-connected.js a second copy of the engine. */
  openPosition(position: string): void {
    this.open(new Cursor(rootNode(parsePosition(position))));
  }

  textOf(move: Move): string {
    return formatMove(this.cursor.node.position, move);
  }

  isOver(): boolean {
    return outcomeAt(this.cursor.node) !== null;
  }

  /** Who has won in the position shown, or whose turn it is. */
  describePosition(): string {
    const { node } = this.cursor;
    const outcome = outcomeAt(node);
    return outcome ? describeResult(this.say, outcome) : this.say(`toMove.${node.position.turn}`);
  }

  draw(): void {
    const { cursor, orientation } = this;
    const { node } = cursor;
    const { status, instead, actions = [], ...view } = this.prompt();
    this.board.show({ node, orientation, overlay: overlayOf(node, orientation), ...view });
    if (actions[0] !== this.#actions.children[0]) refill(this.#actions, actions, "button");
    // A screen reader says the status again whenever it is written.
    const next = html("div", {}, ...status);
    if (next.innerHTML !== this.#status.innerHTML) this.#status.replaceChildren(...next.childNodes);
    this.#instead.replaceChildren(instead ?? "");
    this.#instead.hidden = !instead;
    this.#moves.hidden = !!instead;
    for (const [step, stepButton] of this.#stepButtons) {
      const hidden = actions.length > 0 && (step === "first" || step === "last");
      setAttributes(stepButton, { hidden, "aria-disabled": !cursor.destination(step) });
    }
    // Nothing can be saved from WordPress's sandbox.
    this.#download.hidden = !this.record || actions.length > 0 || self.origin === "null";
    showMoves(this.#moves, cursor);
    this.onDraw?.();
  }

  #flip(): void {
    this.orientation = opponent(this.orientation);
    this.draw();
  }
}

/** The players and the event, as far as the record names them. */
export function headingOf({ tags }: GameRecord): string {
  const [white, black, event] = [tags.White, tags.Black, tags.Event].map((tag = "") =>
    tag === "?" ? "" : isolate(tag),
  );
  return [(white || black) && `${white || "?"} – ${black || "?"}`, event].filter(Boolean).join(" · ");
}

/** Offers the games of a record that has several. */
export function gameMenu(
  say: Say,
  records: GameRecord[],
  chosen: number,
  choose: (index: number) => void,
): HTMLElement {
  const options = records.map((record, index) =>
    html("option", { selected: index === chosen }, `${index + 1}/${records.length} ${headingOf(record)}`),
  );
  const menu = html("select", { "aria-label": say("widget.game") }, ...options);
  menu.onchange = () => choose(menu.selectedIndex);
  return menu;
}
