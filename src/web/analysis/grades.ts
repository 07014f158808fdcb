// The computer's reviews of a game's moves, as they come in, and how they are shown.

import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import type { Grade, MoveReview } from "../../computer/index.ts";
import {
  type Arrow,
  type Color,
  formatPosition,
  type GameNode,
  glyphOf,
  type Ink,
  isExit,
  isMoveMark,
  landingsOf,
  type Move,
  type MoveNode,
  OUT,
  originOf,
} from "../../engine/index.ts";
import { drawAnnotation, overlayOf } from "../../picture/overlay.ts";
import type { Shape } from "../../picture/shapes.ts";
import type { Say } from "../../text/say.ts";
import { lastReview } from "../data/preferences.ts";
import { useComputers } from "../ui/computer.ts";

export type Reviews = ReadonlyMap<GameNode, MoveReview>;

export interface GameReview {
  moves: MoveNode[];
  reviews: Reviews;
  isDone: boolean;
  failure: JSX.Element | undefined;
}

const MOST_THREADS = 4;
/** Neighbouring moves share most of their searches, so a thread takes this many in a row. */
const MOVES_A_RUN = 6;

/** Another release may judge otherwise. */
const nameOfLine = (moves: MoveNode[]): string =>
  [
    document.documentElement.dataset.build,
    moves[0] && formatPosition(moves[0].parent.position),
    ...moves.map(({ text }) => text),
  ].join(" ");

function recall(moves: MoveNode[]): Reviews {
  const last = lastReview.get();
  return new Map(last?.line === nameOfLine(moves) ? moves.map((node, index) => [node, last.reviews[index]!]) : []);
}

/** Reviews the moves from the first on, on several cores. What is known of a move is kept when the line changes. */
export function useReviews(moves: MoveNode[]): GameReview {
  const { computers, failure } = useComputers(Math.min(navigator.hardwareConcurrency, MOST_THREADS));
  const [reviews, setReviews] = useState(() => recall(moves));
  const isDone = moves.every((node) => reviews.has(node));
  useLayoutEffect(() => {
    if (isDone && moves[0])
      lastReview.save({ line: nameOfLine(moves), reviews: moves.map((node) => reviews.get(node)!) });
  }, [isDone, moves.at(-1)]);
  useEffect(() => {
    const waiting = moves.filter((node) => !reviews.has(node));
    async function work(computer: (typeof computers)[number]): Promise<void> {
      while (waiting.length > 0) {
        for (const node of waiting.splice(0, MOVES_A_RUN)) {
          const review = await computer.review(node.parent, node.move);
          setReviews((known) => new Map(known).set(node, review));
        }
      }
    }
    for (const computer of computers) void work(computer);
    return () => {
      for (const computer of computers) computer.stop();
    };
  }, [moves.at(-1)]);
  return { moves, reviews, isDone, failure };
}

export const BAD_GRADES = ["blunder", "mistake", "inaccuracy"] as const;

/** The moves of one side that got one of these grades. */
export const gradedAs = ({ moves, reviews }: GameReview, color: Color, grades: readonly Grade[]): MoveNode[] =>
  moves.filter((node) => node.parent.position.turn === color && grades.includes(reviews.get(node)?.grade ?? "good"));

const MARKS: Record<Grade, number[]> = { good: [], inaccuracy: [6], mistake: [2], blunder: [4] };

export const glyphOfGrade = (grade: Grade): string => MARKS[grade].map(glyphOf).join("");

/** Grades stay out of the record, which is the author's. So a move's own mark is shown if it has one. */
const hasOwnMark = ({ marks }: GameNode): boolean => !!marks?.some(isMoveMark);

export function showGrade(say: Say, button: HTMLElement, node: GameNode, review: MoveReview | undefined): void {
  if (!review) return;
  button.dataset.grade = review.grade;
  button.title = say(`grades.${review.grade}`);
  if (!hasOwnMark(node)) button.append(glyphOfGrade(review.grade));
}

/** A move as arrows. One that only steps off the board has its cell marked. */
export function drawMove(move: Move, orientation: Color, color: Ink): Shape[] {
  const cells = [originOf(move), ...landingsOf(move)].filter((cell) => cell !== OUT);
  const arrows = cells.slice(1).map((to, index): Arrow => ({ color, from: cells[index]!, to }));
  return drawAnnotation({ arrows, cells: isExit(move) ? [{ color, cell: cells.at(-1)! }] : [] }, orientation);
}

/** What the author drew at a move, with its grade and the move that was better. */
export const reviewedOverlay = (node: GameNode, review: MoveReview | undefined, orientation: Color): Shape[] =>
  review?.better === undefined
    ? overlayOf(node, orientation)
    : [
        ...drawMove(review.better, orientation, "G"),
        ...overlayOf(hasOwnMark(node) ? node : { ...node, marks: MARKS[review.grade] }, orientation),
      ];
