// "Learn from your mistakes": the player is put back before each of theirs, to find a good move.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { MoveReview } from "../../computer/index.ts";
import { type Color, follow, type GameNode, type Move, type MoveNode, moveNumber } from "../../engine/index.ts";
import { say } from "../data/language.ts";
import { BoardArea, TypeMove, useBoard } from "../ui/board.tsx";
import { useComputer } from "../ui/computer.ts";
import { Button } from "../ui/controls.tsx";
import { describeFault } from "./faults.ts";
import { drawMove, type GameReview, gradedAs, type Reviews } from "./grades.ts";
import { LineButtons } from "./line.tsx";

/** Inaccuracies are worth going over only if there is nothing worse. */
export function mistakesOf(review: GameReview, color: Color): MoveNode[] {
  const serious = gradedAs(review, color, ["mistake", "blunder"]);
  return serious.length > 0 ? serious : gradedAs(review, color, ["inaccuracy"]);
}

/** A move of the player's, and the computer's review of it once that has come. */
interface Try {
  node: MoveNode;
  review?: MoveReview;
  isSolution?: boolean;
  /** The position of its line that the player is looking at. */
  looking?: GameNode;
}

interface Props {
  mistakes: MoveNode[];
  reviews: Reviews;
  /** Which of the mistakes is set. */
  index: number;
  onNext: () => void;
  onLeave: () => void;
}

export function Retry({ mistakes, reviews, index, onNext, onLeave }: Props): JSX.Element {
  const board = useBoard();
  const { computer, failure } = useComputer();
  const [tried, setTried] = useState<Try>();
  useEffect(() => scrollTo(0, 0), []);
  const played = mistakes[index]!;
  const { parent } = played;
  const orientation = parent.position.turn;
  const known = reviews.get(played)!;
  const isRight = tried?.review?.grade === "good";
  const isLast = index === mistakes.length - 1;

  // Tries are no part of the record, so they hang from a copy of the position.
  const start = (): GameNode => ({ ...parent, children: [] });
  const after = (move: Move): MoveNode => follow(start(), move);
  const good: MoveReview = { grade: "good", score: known.score };

  async function attempt(move: Move): Promise<void> {
    const node = after(move);
    setTried({ node });
    const avoids = known.fault?.kind === "allowsWin" ? known.fault.turns : undefined;
    const review = move === known.better ? good : await computer.review(parent, move, avoids);
    setTried((now) => (now?.node === node ? { node, review } : now));
  }
  function next(): void {
    setTried(undefined);
    onNext();
  }

  function prompt(): string {
    if (!tried) return say("retry.task", { move: `${moveNumber(played)} ${played.text}` });
    const { node, review, isSolution } = tried;
    if (!review) return say("waiting.thinking");
    if (isRight) return say(isSolution ? "review.better" : "retry.right", { move: node.text });
    return `${say("retry.wrong", { move: node.text })} ${describeFault(say, parent.position, review)}`;
  }
  // After a wrong try the board goes back by itself, so that the next can be made at once.
  const shown = tried && (isRight || !tried.review) ? tried.node : tried?.looking;
  // The line of a missed chance begins with the answer, and so is kept back.
  const refutation = tried?.review?.line?.[0] === tried?.node.move ? tried?.review?.line : undefined;
  return (
    <div class="table retry">
      <div class="lead">
        <h1>{say("retry.title", { number: index + 1, count: mistakes.length })}</h1>
        <p role="status" class={isRight ? "urgent" : undefined}>
          {prompt()}
        </p>
      </div>
      <BoardArea
        board={board}
        view={{
          node: shown ?? parent,
          orientation,
          onMove: shown ? undefined : attempt,
          overlay: shown ? [] : drawMove(played.move, orientation, "R"),
        }}
      >
        {tried?.looking && (
          <Button label={say("puzzle.again")} primary onClick={() => setTried({ ...tried, looking: undefined })} />
        )}
        {!isRight && (
          <Button
            label={say("puzzle.solution")}
            onClick={() => setTried({ node: after(known.better!), review: good, isSolution: true })}
          />
        )}
        {isRight && (
          <Button label={say(isLast ? "retry.leave" : "retry.next")} primary onClick={isLast ? onLeave : next} />
        )}
      </BoardArea>
      <div class="side">
        {failure}
        {tried && refutation && (
          <p class="verdict" data-grade={tried.review!.grade}>
            <small>{say("review.line")}</small>{" "}
            <LineButtons
              from={parent}
              moves={refutation}
              shown={tried.looking}
              onPick={(count) =>
                setTried({ ...tried, looking: refutation.slice(0, count).reduce<GameNode>(follow, start()) })
              }
            />
          </p>
        )}
        {!isRight && !shown && <TypeMove board={board} node={parent} />}
        {!(isRight && isLast) && <Button label={say("retry.leave")} plain onClick={onLeave} />}
      </div>
    </div>
  );
}
