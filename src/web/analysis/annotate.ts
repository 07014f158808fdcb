// What an author's gestures do to the marks and the comment of a move.
import type { Cell } from "../../engine/index.ts";
import { formatComment, type Ink, parseComment } from "../../engine/record/annotations.ts";

/** The marks that judge a move, from best to worst. */
export const MOVE_MARKS = [3, 1, 5, 6, 2, 4] as const;
/** The marks that judge a position, from White's win to Black's. */
export const POSITION_MARKS = [18, 16, 14, 10, 13, 15, 17, 19] as const;

/** A move has at most one mark of a kind, so `chosen` replaces its `rivals`. */
export function withMark(marks: readonly number[], rivals: readonly number[], chosen?: number): number[] {
  const kept = marks.filter((mark) => !rivals.includes(mark));
  return chosen ? [...kept, chosen].sort((first, second) => first - second) : kept;
}

/** Adds an arrow, or marks a cell if both ends are the same. Drawn again, it changes colour or goes away. */
export function withDrawing(comment: string | undefined, color: Ink, from: Cell, to: Cell): string {
  function toggle<Shape extends { color: Ink }>(shapes: readonly Shape[], shape: Shape, old?: Shape): Shape[] {
    const others = shapes.filter((other) => other !== old);
    return old?.color === color ? others : [...others, shape];
  }
  const annotation = parseComment(comment);
  const { arrows, cells } = annotation;
  if (from === to) {
    const old = cells.find(({ cell }) => cell === from);
    return formatComment({ ...annotation, cells: toggle(cells, { color, cell: from }, old) });
  }
  const old = arrows.find((arrow) => arrow.from === from && arrow.to === to);
  return formatComment({ ...annotation, arrows: toggle(arrows, { color, from, to }, old) });
}

export const withoutDrawings = (comment: string | undefined): string =>
  formatComment({ ...parseComment(comment), arrows: [], cells: [] });
