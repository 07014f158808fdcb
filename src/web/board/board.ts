import { whyIllegal } from "../../engine/illegal.ts";
import {
  type Cell,
  type Color,
  formatCell,
  formatMove,
  type GameNode,
  heightOf,
  isMoveNode,
  legalMoves,
  type Move,
  OUT,
  opponent,
  originOf,
  outcomeAt,
  ownerOf,
  type Position,
} from "../../engine/index.ts";
import { allThreats, losesNeedlessly, type Reach, reachOf } from "../../engine/threats.ts";
import { type Scene, trailOf } from "../../picture/drawing.ts";
import { describeThreats } from "../../text/move.ts";
import { describeCause } from "../../text/problems.ts";
import { capitalise, type Say } from "../../text/say.ts";
import { Canvas, sceneDuring } from "./canvas.ts";
import { button, html, refill } from "./dom.ts";
import { Grid } from "./grid.ts";
import { icon } from "./icons.ts";
import { canGo, draftOf, finishedMove, type MoveDraft, nextSteps, pickUp, tap } from "./move-draft.ts";

export interface BoardView {
  node: GameNode;
  orientation: Color;
  /** It is given only if the side to move may be played. */
  onMove?: (move: Move) => void;
  /** The side whose moves are entered, if it is not the side to move. */
  mover?: Color;
  /** Whether a finished move waits for a second tap. */
  confirm?: boolean;
  /** The words of that second tap, if they are not "Play". */
  confirmLabel?: (move: string) => string;
  /** Cells to point out. */
  goals?: readonly Cell[];
  /** Whether threats to get out are marked. */
  warns?: boolean;
  /** Gives a line of teaching for the stack that is picked up, or for none. */
  hint?: (draft: MoveDraft | undefined) => string | undefined;
  overlay?: Scene["overlay"];
  /** It is told of a tap that is no legal step of the draft. Without it, the board says why itself. */
  onMiss?: (draft: MoveDraft, cell: Cell) => void;
  /** It is told of each step of a move that is being entered. */
  onDraft?: (draft: MoveDraft) => void;
  /** Takes every tap, in place of entering moves. */
  onTap?: (cell: Cell) => void;
}

const samePosition = (first: Position | undefined, second: Position): boolean =>
  first?.turn === second.turn && first.cells.every((stack, cell) => stack === second.cells[cell]);

const looksSame = (first: BoardView, second: BoardView): boolean =>
  samePosition(first.node.position, second.node.position) &&
  first.node.move === second.node.move &&
  first.orientation === second.orientation &&
  first.mover === second.mover &&
  first.warns === second.warns &&
  Boolean(first.onMove) === Boolean(second.onMove) &&
  JSON.stringify([first.goals, first.overlay]) === JSON.stringify([second.goals, second.overlay]);

/** The one board of pages and widget. It listens only to its own elements, so removing them is all the clean-up. */
export class Board {
  readonly element = html("div", { class: "board" });
  /** It is empty unless a move is being entered. The caller places it. */
  readonly toolbar = html("div", { class: "toolbar" });
  readonly #say: Say;
  readonly #canvas = new Canvas();
  readonly #grid: Grid;
  readonly #announcer = html("div", { class: "unseen", "aria-live": "polite" });
  readonly #whyNot = html("div", { class: "why-not", "aria-live": "polite" });
  #view!: BoardView;
  #draft: MoveDraft | undefined;
  /** The stack whose reach is shown, though it cannot be moved now. */
  #inspected: Cell | undefined;
  /** A move made by hand has been seen already, so it is not animated. */
  #entered: Move | undefined;
  /** The box in which the draft was typed, which gets the focus back. */
  #typedIn: HTMLElement | undefined;

  constructor(say: Say) {
    this.#say = say;
    this.#grid = new Grid(say, {
      tap: (cell) => this.#tap(cell),
      drag: (from, at) => {
        const position = this.#position;
        if (this.#draft?.from !== from) this.#enter(pickUp(position, from));
        this.#canvas.hold(position.cells[from]!, at);
      },
      drop: (cell) => {
        const draft = this.#draft;
        if (draft && cell !== undefined && nextSteps(this.#position, draft).includes(cell)) this.#tap(cell);
        else {
          this.#draw();
          if (draft && cell !== undefined && cell !== draft.from) this.#miss(draft, cell);
        }
      },
      cancel: () => this.#enter(undefined),
    });
    this.element.append(this.#canvas.element, this.#grid.element, this.#whyNot, this.#announcer);
  }

  show(view: BoardView): void {
    const old: BoardView | undefined = this.#view;
    const { node, onMove } = view;
    this.#view = view;
    if (old && looksSame(old, view)) return;
    const moved = !samePosition(old?.node.position, node.position);
    if (moved || !onMove) this.#draft = undefined;
    if (moved) this.#inspected = undefined;
    this.#draw();
    if (!moved) return;
    if (old)
      this.#announcer.textContent = [node.text, ...(this.#warns ? describeThreats(this.#say, node.position) : [])].join(
        ". ",
      );
    const enteredByHand = node.move === this.#entered;
    this.#entered = undefined;
    if (enteredByHand || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    if (node.parent && samePosition(old?.node.position, node.parent.position)) {
      void this.#canvas.animate(node.parent.position, this.#scene(), () => this.#draw());
    }
  }

  /** The position in which moves are entered. */
  get #position(): Position {
    const { node, mover } = this.#view;
    return mover ? { ...node.position, turn: mover } : node.position;
  }

  get #warns(): boolean {
    return !!this.#view.warns && !outcomeAt(this.#view.node);
  }

  get takesMoves(): boolean {
    return Boolean(this.#view.onMove);
  }

  /** Enters a whole move, as if it had been tapped. With `confirm`, it waits for a second tap in any case. */
  propose(move: Move, confirm = this.#view.confirm, typedIn?: HTMLElement): void {
    this.#enter(draftOf(move), !confirm);
    this.#typedIn = typedIn;
    this.toolbar.querySelector<HTMLElement>(".primary")?.focus();
  }

  /** Selects a stack, as if it had been tapped. */
  select(cell: Cell): void {
    this.#enter(pickUp(this.#position, cell));
  }

  /** Writes the labels again after a change of language. A move under way stays. */
  translate(): void {
    this.#draw();
  }

  #scene(): Scene {
    const { node, orientation, overlay } = this.#view;
    const trail = isMoveNode(node) ? trailOf(node.parent.position, node.move) : undefined;
    return {
      position: node.position,
      orientation,
      trail,
      overlay,
      threats: this.#warns ? allThreats(node.position) : undefined,
    };
  }

  #tap(cell: Cell): void {
    const { onMove, onTap } = this.#view;
    onTap?.(cell);
    if (onTap && !onMove) return;
    const before = this.#draft;
    const stack = this.#position.cells[cell];
    const isOthers = !!stack && (!onMove || ownerOf(stack) !== this.#position.turn);
    const after = onMove && tap(this.#position, before, cell);
    this.#typedIn = undefined;
    const inspected = isOthers && !after && cell !== this.#inspected ? cell : undefined;
    this.#enter(after, undefined, inspected);
    if (before && cell !== before.from && (!after || after === before)) this.#miss(before, cell);
    else if (!before && isOthers && onMove) this.#view.onMiss?.({ from: cell, steps: [], deploys: false }, cell);
  }

  #tell(text: string | undefined): void {
    if (this.#whyNot.textContent !== (text ?? ""))
      this.#whyNot.replaceChildren(...(text ? [html("span", {}, text)] : []));
  }

  #miss(draft: MoveDraft, cell: Cell): void {
    const { onMiss } = this.#view;
    const { from, steps, deploys } = draft;
    // A move that waits to be confirmed has no next step to get wrong.
    if (finishedMove(this.#position, draft)) return;
    if (onMiss) onMiss(draft, cell);
    else {
      const cause = describeCause(this.#say, whyIllegal(this.#position, from, [...steps, cell], deploys));
      this.#tell(`${capitalise(cause)}.`);
    }
  }

  #enter(draft: MoveDraft | undefined, confirmed = !this.#view.confirm, inspected?: Cell): void {
    this.#inspected = inspected;
    const { onMove, onDraft } = this.#view;
    const move = confirmed && draft ? finishedMove(this.#position, draft) : undefined;
    const inToolbar = this.toolbar.matches(":focus-within");
    this.#draft = move ? undefined : draft;
    this.#draw();
    if (inToolbar && !this.#draft) (this.#typedIn ?? this.#grid).focus();
    this.#announcer.textContent = [...this.toolbar.children].map((part) => part.textContent).join(", ");
    this.#entered = move;
    if (move) onMove?.(move);
    else if (draft) onDraft?.(draft);
  }

  #draw(): void {
    const { orientation, onMove, goals } = this.#view;
    const position = this.#position;
    const draft = this.#draft;
    const scene = this.#scene();
    const shown = sceneDuring(scene, draft);
    const from = this.#inspected;
    const reach = from === undefined ? undefined : reachOf(position, from);
    this.#canvas.draw(scene, draft, goals, reach);
    this.#tell(
      reach
        ? this.#describeReach(reach)
        : draft && finishedMove(position, draft)
          ? undefined
          : this.#view.hint?.(draft),
    );
    this.#grid.show({
      position: shown.position,
      threats: shown.threats ?? [],
      reached: reach ? [...reach.moving, ...reach.deploying] : [],
      orientation,
      turn: position.turn,
      movable: onMove && !draft?.steps.length ? legalMoves(position).map(originOf) : [],
      targets: draft ? nextSteps(position, draft) : [],
      selected: draft?.from,
    });
    refill(this.toolbar, draft ? this.#tools(position, draft) : [], "[aria-pressed=true]", "button");
  }

  #describeReach({ from, moving, deploying }: Reach): string {
    const getsOut = [...moving, ...deploying].includes(OUT);
    return this.#say(getsOut ? "board.reachOut" : deploying.length > 0 ? "board.reachDeploying" : "board.reach", {
      cell: formatCell(from),
    });
  }

  #tools(position: Position, draft: MoveDraft): HTMLElement[] {
    const say = this.#say;
    const { from, steps } = draft;
    const back = button(say("board.back"), () => this.#enter({ ...draft, steps: steps.slice(0, -1) }));
    const cancel = button(icon("close"), () => this.#enter(undefined), {
      "aria-label": say("board.cancel"),
      title: say("board.cancel"),
    });
    const move = finishedMove(position, draft);
    if (move) {
      const text = formatMove(position, move);
      const label = this.#view.confirmLabel?.(text) ?? say("board.confirm", { move: text });
      const play = button(label, () => this.#enter(draft, true), { class: "primary" });
      if (this.#warns && losesNeedlessly(position, move))
        play.append(" ", html("small", {}, say(`letsOut.${opponent(position.turn)}`)));
      return [back, play, cancel];
    }
    const count = heightOf(position.cells[from]!);
    if (steps.length > 0) return [back, html("span", {}, say("board.step", { step: steps.length + 1, count })), cancel];
    if (count === 1) return [html("span", {}, say("board.choose")), cancel];
    const ways = [false, true].map((deploys) =>
      button(say(deploys ? "board.deploy" : "board.move"), () => this.#enter({ ...draft, deploys }), {
        "aria-pressed": String(deploys === draft.deploys),
        disabled: !canGo(position, from, deploys),
      }),
    );
    return [...ways, cancel];
  }
}
