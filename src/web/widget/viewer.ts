import { type Color, follow, type GameNode, type Move, opponent, outcomeAt, replay } from "../../engine/index.ts";
import { BOARD } from "../../text/board.ts";
import type { Say } from "../../text/phrase.ts";
import { describeResult, TO_MOVE } from "../../text/sides.ts";
import { Board } from "../board/board.ts";
import { button, html, setAttributes } from "../board/dom.ts";
import { showMoves, stepsFrom } from "../board/move-list.ts";

/** Undoes whatever a mode has running. */
export type Stop = () => void;

/** What a mode wants shown at a node. */
export interface Frame {
  status: (Node | string)[];
  onMove?: (move: Move) => void;
}

/** The widget's face: a board, stepping buttons, a line of status and the moves. */
export class Viewer {
  readonly parts: HTMLElement[];
  root: GameNode;
  node: GameNode;
  orientation: Color;
  /** Said in place of whose turn it is. */
  caption: Frame["status"] | undefined;
  /** Asked at each redraw. A mode with rules of its own replaces it. */
  frame: (node: GameNode) => Frame;
  readonly say: Say;
  readonly #board: Board;
  readonly #steps: HTMLButtonElement[];
  readonly #status = html("div", { class: "status", role: "status" });
  readonly #moves: HTMLElement;

  constructor(say: Say, root: GameNode, orientation: Color, explore: boolean) {
    this.say = say;
    this.frame = () => ({
      status: this.caption ?? [this.standing()],
      onMove: explore && !this.isOver() ? (move) => this.play(move) : undefined,
    });
    this.root = this.node = root;
    this.orientation = orientation;
    this.#board = new Board(say);
    this.#moves = html("div", { class: "moves", role: "group", tabindex: 0, "aria-label": say(BOARD.moves) });
    const tool = (sign: string, label: string, action: () => void): HTMLButtonElement =>
      button(sign, action, { "aria-label": label, title: label });
    const step = (index: number): void => this.go(stepsFrom(say, this.root, this.node)[index]![2]);
    this.#steps = stepsFrom(say, root, root).map(([sign, label], index) => tool(sign, label, () => step(index)));
    const flip = tool("⇅", say(BOARD.flip), () => {
      this.orientation = opponent(this.orientation);
      this.go();
    });
    const buttons = html("div", {}, ...this.#steps, flip);
    buttons.onkeydown = this.#moves.onkeydown = (event) => {
      const index = ["ArrowLeft", "ArrowRight"].indexOf(event.key);
      if (index < 0 || event.altKey || event.metaKey) return;
      event.preventDefault();
      step(index + 1);
    };
    const controls = html("div", { class: "controls" }, this.#board.toolbar, buttons);
    this.parts = [this.#board.element, controls, this.#status, this.#moves];
  }

  isOver(): boolean {
    return !!outcomeAt(this.node);
  }

  standing(): string {
    const outcome = outcomeAt(this.node);
    return outcome ? describeResult(this.say, outcome) : this.say(TO_MOVE[this.node.position.turn]);
  }

  /** Starts again with another game, and gives its line. */
  load(start: string, moves: string[]): GameNode[] {
    const line = replay(start, moves);
    this.root = line[0]!;
    return line;
  }

  play(move: Move): void {
    this.go(follow(this.node, move));
  }

  go(node = this.node): void {
    this.node = node;
    const { status, onMove } = this.frame(node);
    this.#board.show({ node, orientation: this.orientation, onMove });
    this.#status.replaceChildren(...status);
    stepsFrom(this.say, this.root, node).forEach(([, , to], index) => {
      setAttributes(this.#steps[index]!, { "aria-disabled": !to });
    });
    showMoves(this.#moves, this.root, node, (chosen) => this.go(chosen));
  }
}
