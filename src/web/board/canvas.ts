import { type Cell, type Color, isExit, OUT, ownerOf, type Position, play, type Stack } from "../../engine/index.ts";
import { pieceLeft } from "../../engine/move.ts";
import { BLACK } from "../../engine/stack.ts";
import { allThreats, type Reach } from "../../engine/threats.ts";
import {
  CELL,
  centerOf,
  drawGround,
  drawPlay,
  drawStack,
  goalLine,
  HEIGHT,
  pointsOf,
  type Scene,
  STRIP,
  trailOf,
  WIDTH,
} from "../../picture/drawing.ts";
import { box, type Point } from "../../picture/shapes.ts";
import { paint, svg } from "./dom.ts";
import { finishedMove, type MoveDraft, midway, nextSteps } from "./move-draft.ts";

const STEP_MILLISECONDS = 150;

const translation = ([x, y]: Point): string => `translate(${x}px,${y}px)`;

/** What a draft looks like so far. */
export function sceneDuring(scene: Scene, draft: MoveDraft | undefined): Scene {
  if (!draft) return scene;
  const { position } = scene;
  const { from, steps, deploys } = draft;
  const move = finishedMove(position, draft);
  if (move) {
    const after = play(position, move);
    const threats = scene.threats && (isExit(move) ? [] : allThreats(after));
    return { ...scene, position: after, trail: trailOf(position, move), threats };
  }
  const path = [from, ...steps];
  const trail = { color: position.turn, path, touched: path, deploys };
  if (steps.length === 0) return { ...scene, trail };
  return {
    ...scene,
    position: midway(position, from, steps).position,
    trail,
    threats: scene.threats?.filter((cell) => cell !== from),
  };
}

/** The picture of the board: it draws and animates, and knows nothing of input. */
export class Canvas {
  readonly #ground = svg("g");
  readonly #play = svg("g");
  readonly #marks = svg("g", { class: "marks" });
  readonly #hand = svg("g");
  readonly element = svg(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, "aria-hidden": "true" },
    this.#ground,
    this.#play,
    this.#marks,
    this.#hand,
  );
  #orientation: Color | undefined;
  #drawings = 0;

  draw(scene: Scene, draft?: MoveDraft, goals: readonly Cell[] = [], reach?: Reach): void {
    const { orientation, position } = scene;
    this.#drawings++;
    if (orientation !== this.#orientation) this.#ground.replaceChildren(...paint(drawGround(orientation)));
    this.#orientation = orientation;
    this.#play.replaceChildren(...paint(drawPlay(sceneDuring(scene, draft))));
    const ring = (cell: Cell, kind: string, color = position.turn): SVGElement => {
      const center: Point = cell === OUT ? [WIDTH / 2, goalLine(color, orientation)] : centerOf(cell, orientation);
      const shape = cell === OUT ? box("trail", center, WIDTH - 8, 8, STRIP - 8) : box("trail", center, CELL - 8, 10);
      return svg("g", { class: kind }, ...paint([shape]));
    };
    const targets = (draft ? nextSteps(position, draft) : []).flatMap((cell) => {
      if (cell === OUT || position.cells[cell] || !draft?.deploys) return ring(cell, "target");
      // A deployment shows the piece that each step would leave.
      const piece = pieceLeft(draft.steps.at(-1) ?? draft.from, cell) | (position.cells[draft.from]! & BLACK);
      return [
        ring(cell, "target"),
        svg("g", { opacity: 0.4 }, ...paint(drawStack(piece, centerOf(cell, orientation)))),
      ];
    });
    const owner = reach && ownerOf(position.cells[reach.from]!);
    const reached = reach
      ? [
          ring(reach.from, "inspected"),
          ...reach.moving.map((cell) => ring(cell, "reach", owner)),
          ...reach.deploying.map((cell) => ring(cell, "reach deploying", owner)),
        ]
      : [];
    this.#marks.replaceChildren(...targets, ...reached, ...goals.map((cell) => ring(cell, "aim")));
    this.hold(0, [0, 0]);
  }

  /** Shows a stack above the board; 0 for none. */
  hold(stack: Stack, at: Point): void {
    this.#hand.replaceChildren(...(stack ? paint(drawStack(stack, [0, 0])) : []));
    this.#hand.style.transform = translation(at);
  }

  /** Carries the stack along the scene's trail, dropping pieces as it goes, unless another drawing comes first. */
  async animate(before: Position, scene: Scene, done: () => void): Promise<void> {
    const { path, deploys } = scene.trail!;
    const points = pointsOf(scene.trail!, scene.orientation);
    for (let step = 1; step < path.length; step++) {
      const { position, carried } = midway(before, path[0]!, deploys ? path.slice(1, step) : []);
      this.draw({ ...scene, position, threats: undefined });
      this.hold(carried, points[step]!);
      const drawing = this.#drawings;
      const transform = [points[step - 1]!, points[step]!].map(translation);
      await this.#hand.animate({ transform }, STEP_MILLISECONDS).finished;
      if (drawing !== this.#drawings) return;
    }
    done();
  }
}
