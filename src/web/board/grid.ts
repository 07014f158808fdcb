import { type Cell, type Color, formatCell, OUT, type Position } from "../../engine/index.ts";
import { HEIGHT, WIDTH } from "../../picture/drawing.ts";
import type { Point } from "../../picture/shapes.ts";
import { describeStack } from "../../text/game.ts";
import type { Say } from "../../text/say.ts";
import { button, html, setAttributes } from "./dom.ts";

export interface GridView {
  position: Position;
  orientation: Color;
  turn: Color;
  /** The cells that a drag may start from. Touch anywhere else scrolls the page. */
  movable: readonly Cell[];
  targets: readonly Cell[];
  threats: readonly Cell[];
  /** The cells that an inspected stack can reach. */
  reached: readonly Cell[];
  selected: Cell | undefined;
}

export interface GridListener {
  tap(cell: Cell): void;
  drag(from: Cell, at: Point): void;
  drop(cell: Cell | undefined): void;
  cancel(): void;
}

const DRAG_PIXELS = 8;
const BOTTOM_LEFT = 56;
const ARROWS: Record<string, number | undefined> = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -8, ArrowDown: 8 };

const rowOf = (index: number): number => Math.floor(index / 8);

/** The cells as pointer, keyboard and screen reader meet them: an ARIA grid over the picture. */
export class Grid {
  readonly element = html("div", { class: "cells" });
  readonly #say: Say;
  readonly #listener: GridListener;
  /** The cells are in reading order, from the top left. */
  readonly #cells = Array.from({ length: 64 }, (_, index) =>
    html("div", { role: "gridcell", tabindex: index === BOTTOM_LEFT ? 0 : -1 }),
  );
  readonly #table = html("div", { role: "grid" });
  readonly #exit: HTMLButtonElement;
  #view!: GridView;
  #dragged = false;
  /** The cell that has the focus only because it was clicked. The arrow keys are then left to step and scroll. */
  #clicked: number | undefined;

  constructor(say: Say, listener: GridListener) {
    this.#say = say;
    this.#listener = listener;
    this.#exit = button("", () => listener.tap(OUT), { "data-cell": "OUT" });
    this.#exit.onkeydown = (event) => {
      if (!ARROWS[event.key]) return;
      if (ARROWS[event.key] === -this.#towardExit) this.focus();
      event.preventDefault();
    };
    const rows = Array.from({ length: 8 }, (_, row) =>
      html("div", { role: "row" }, ...this.#cells.slice(row * 8, row * 8 + 8)),
    );
    this.#table.append(...rows);
    this.element.append(this.#table, this.#exit);
    this.#cells.forEach((element, index) => {
      element.onclick = () => {
        if (!this.#dragged) listener.tap(this.#cellAt(index));
      };
      element.onpointerdown = (event) => this.#press(event, index);
      element.onblur = () => {
        if (this.#clicked === index) this.#clicked = undefined;
      };
      element.onkeydown = (event) => this.#key(event, index);
    });
  }

  #cellAt(index: number): Cell {
    const [row, column] = [rowOf(index), index % 8];
    return this.#view.orientation === "white" ? (7 - row) * 8 + column : row * 8 + (7 - column);
  }

  /** The step of the arrow key that leads toward the strip. */
  get #towardExit(): number {
    return this.#view.turn === this.#view.orientation ? -8 : 8;
  }

  show(view: GridView): void {
    if (!view.targets.includes(OUT) && this.#exit.matches(":focus")) this.focus();
    this.#view = view;
    const say = this.#say;
    this.#table.setAttribute("aria-label", say("board.board"));
    this.#exit.textContent = say("board.out");
    this.#cells.forEach((element, index) => {
      const cell = this.#cellAt(index);
      const stack = view.position.cells[cell];
      const target = view.targets.includes(cell);
      const label = [
        formatCell(cell),
        stack && describeStack(say, stack),
        view.threats.includes(cell) && say("board.threat"),
        target && say("board.target"),
        view.reached.includes(cell) && say("board.reached"),
      ];
      setAttributes(element, {
        "data-cell": formatCell(cell),
        "aria-label": label.filter(Boolean).join(", "),
        "aria-selected": cell === view.selected,
        class: view.movable.includes(cell) ? "movable" : target && "open",
      });
    });
    setAttributes(this.#exit, {
      hidden: !view.targets.includes(OUT),
      class: view.turn === view.orientation ? "exit" : "exit near",
    });
  }

  focus(index = this.#cells.findIndex((element) => element.tabIndex === 0)): void {
    for (const element of this.#cells) element.tabIndex = element === this.#cells[index] ? 0 : -1;
    this.#cells[index]!.focus({ preventScroll: true });
  }

  #key(event: KeyboardEvent, index: number): void {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const step = ARROWS[event.key];
    if (step && this.#clicked === index) return;
    if (step) {
      const next = index + step;
      if (this.#cells[next] && (Math.abs(step) > 1 || rowOf(next) === rowOf(index))) this.focus(next);
      else if (step === this.#towardExit) this.#exit.focus({ preventScroll: true });
    } else if (event.key === "Enter" || event.key === " ") this.#listener.tap(this.#cellAt(index));
    else if (event.key === "Escape" && this.#view.selected !== undefined) this.#listener.cancel();
    else return;
    event.preventDefault();
  }

  #cellUnder(x: number, y: number): Cell | undefined {
    const under = (this.element.getRootNode() as Document | ShadowRoot).elementFromPoint(x, y);
    if (under === this.#exit) return OUT;
    const index = this.#cells.indexOf(under as HTMLDivElement);
    return index < 0 ? undefined : this.#cellAt(index);
  }

  #press(down: PointerEvent, index: number): void {
    const from = this.#cellAt(index);
    const element = this.#cells[index]!;
    this.#dragged = false;
    this.#clicked = index;
    if (down.button || !this.#view.movable.includes(from)) return;
    element.setPointerCapture(down.pointerId);
    element.onpointermove = ({ clientX, clientY }) => {
      this.#dragged ||= Math.hypot(clientX - down.clientX, clientY - down.clientY) > DRAG_PIXELS;
      const { left, top, width, height } = this.element.getBoundingClientRect();
      if (this.#dragged) {
        this.#listener.drag(from, [((clientX - left) / width) * WIDTH, ((clientY - top) / height) * HEIGHT]);
      }
    };
    element.onpointerup = element.onpointercancel = ({ type, clientX, clientY }) => {
      element.onpointermove = element.onpointerup = element.onpointercancel = null;
      if (!this.#dragged) return;
      this.#listener.drop(type === "pointerup" ? this.#cellUnder(clientX, clientY) : undefined);
      // The click that ends a drag is not a tap; a screen reader's next one, which has no press, is.
      setTimeout(() => (this.#dragged = false));
    };
  }
}
