import type { ComponentChildren, JSX } from "preact";
import { useCallback, useState } from "preact/hooks";
import { formatPosition, legalMoves, lineFrom, opponent, outcomeAt } from "../../engine/index.ts";
import { describeResult, versusIn } from "../../text/game.ts";
import { download } from "../board/dom.ts";
import type { Decorate } from "../board/move-list.ts";
import { say } from "../data/language.ts";
import { Snippets } from "../share/snippets.tsx";
import { pushFragment, toFragment } from "../ui/address.ts";
import { BoardArea, MoveList, Stepper, TypeMove, useBoard } from "../ui/board.tsx";
import { Button, Check, Dialog } from "../ui/controls.tsx";
import { useStore } from "../ui/store.ts";
import { type Analysis, addressOf, analysisOf, resultOf, writeAnalysis } from "./analysis.ts";
import { EditTools, Names } from "./edit-tools.tsx";
import { Editor } from "./editor.tsx";
import { Evaluation } from "./evaluation.tsx";
import { GamesFromHere } from "./games-from-here.tsx";
import { reviewedOverlay, showGrade, useReviews } from "./grades.ts";
import { useKeptAddress } from "./keep-address.ts";
import { gameIdOf, KeptCopies, NoteOnGame } from "./own-game.tsx";
import { usePen } from "./pen.tsx";
import { PuzzleMaker } from "./puzzle-maker.tsx";
import { mistakesOf, Retry } from "./retry.tsx";
import { Review } from "./review.tsx";
import { snippetsOf } from "./snippets.tsx";

const PANELS = { edit: "analysis.edit", share: "site.share", names: "author.names", puzzle: "author.puzzle" } as const;

interface Props {
  analysis: Analysis;
  /** The choice among a file's games. */
  chooser: ComponentChildren;
  onReplace: (analysis: Analysis) => void;
  /** Brings back what this analysis took the place of. */
  onUndo?: () => void;
  /** Controls for opening something else. */
  children: ComponentChildren;
}

/** One open record. */
export function AnalysisView({ analysis, chooser, onReplace, onUndo, children }: Props): JSX.Element {
  const { cursor, orientation, liveGame } = analysis;
  const { root, tags } = analysis.record;
  const board = useBoard();
  useStore(cursor.revision);
  const { node } = cursor;
  const pen = usePen(board, cursor);
  const [, ...mainLine] = lineFrom(root);
  const reviewable = !liveGame && !cursor.onlyTries && mainLine.length > 1;
  const isReviewed = reviewable && !!analysis.isReviewed;
  const review = useReviews(isReviewed ? mainLine : []);
  const mistakes = mistakesOf(review, orientation);
  const decorate = useCallback<Decorate>(
    (button, at) => showGrade(say, button, at, review.reviews.get(at)),
    [review.reviews, say.lang],
  );
  const [evaluating, setEvaluating] = useState(false);
  const [panel, setPanel] = useState<keyof typeof PANELS>();
  const gameId = gameIdOf(analysis);
  const result = resultOf(analysis);
  const last = cursor.onlyTries ? root : (mainLine.at(-1) ?? root);
  const ending = outcomeAt(node) ?? (node === last ? result : null);
  const open = !outcomeAt(node) && legalMoves(node.position).length > 0;
  const about = [
    (tags.White || tags.Black) && versusIn(say, tags),
    tags.Event !== "?" && tags.Event,
    result && node !== last && describeResult(say, result),
  ].filter(Boolean);

  useKeptAddress(analysis);

  function flip(): void {
    analysis.orientation = opponent(orientation);
    cursor.go(node);
  }

  /** On a phone the moves are far below the board, and a tap on one is meant to show its position. */
  function showBoard({ target, detail }: MouseEvent): void {
    const isTap = detail > 0 && (target as Element).matches(".moves button");
    if (isTap && board.element.getBoundingClientRect().top < 0) board.element.scrollIntoView();
  }

  function startReview(): void {
    analysis.isReviewed = true;
    cursor.go(node);
  }

  function startFrom(position: string): void {
    if (position === formatPosition(root.position)) setPanel(undefined);
    else onReplace(analysisOf(position));
  }

  /** Each exercise has an address of its own, so that Back and a reload lead where they should. */
  function setRetry(retry: number | undefined): void {
    analysis.retry = retry;
    pushFragment(addressOf(analysis));
    cursor.go(node);
  }

  const { retry = 0 } = analysis;
  if (review.isDone && mistakes[retry - 1]) {
    const ways = { onNext: () => setRetry(retry + 1), onLeave: () => setRetry(undefined) };
    return <Retry mistakes={mistakes} reviews={review.reviews} index={retry - 1} {...ways} />;
  }

  const tools = (
    <>
      <EditTools analysis={analysis} onUndo={onUndo} />
      {open && <TypeMove board={board} node={node} />}
      <div class="side-links">
        <Button label={say("author.names")} onClick={() => setPanel("names")} />
        {open && <Button label={say("author.puzzle")} onClick={() => setPanel("puzzle")} />}
        <Button label={say("analysis.edit")} onClick={() => setPanel("edit")} />
        <Button label={say("site.download")} onClick={() => download("gounki.pgn", writeAnalysis(analysis))} />
        {open && (
          <a href={`/${toFragment({ position: formatPosition(node.position) })}`}>{say("analysis.challenge")}</a>
        )}
      </div>
    </>
  );
  return (
    <div class="table">
      <div class="lead">
        <h1>{ending ? describeResult(say, ending) : say(`toMove.${node.position.turn}`)}</h1>
        {(about.length > 0 || result) && <small>{about.join(" · ") || "\u00a0"}</small>}
      </div>
      <BoardArea
        board={board}
        below={pen.tools}
        view={{
          node,
          orientation,
          overlay: reviewedOverlay(node, review.reviews.get(node), orientation),
          onMove: open ? (move) => cursor.play(move) : undefined,
          ...pen.view,
        }}
      >
        <Stepper cursor={cursor} onFlip={flip} />
        {!isReviewed && pen.button}
      </BoardArea>
      <div class="side" onClickCapture={showBoard}>
        {chooser}
        {gameId && <KeptCopies id={gameId} analysis={analysis} onReplace={onReplace} />}
        {isReviewed && <Review review={review} cursor={cursor} onLearn={mistakes[0] && (() => setRetry(1))} />}
        {!isReviewed && reviewable && <Button label={say("analysis.review")} primary onClick={startReview} />}
        {liveGame ? (
          <small>{say("analysis.locked")}</small>
        ) : (
          <Check label={say("analysis.evaluate")} checked={evaluating} onChange={setEvaluating} />
        )}
        {evaluating && open && <Evaluation cursor={cursor} />}
        {cursor.onlyTries && <small>{say("author.tried")}</small>}
        <MoveList cursor={cursor} decorate={decorate} />
        {gameId && <NoteOnGame id={gameId} />}
        <GamesFromHere cursor={cursor} />
        {isReviewed ? (
          <details>
            <summary>{say("analysis.tools")}</summary>
            <div class="stack">
              {pen.button}
              {tools}
            </div>
          </details>
        ) : (
          tools
        )}
        <div class="menu">
          {children}
          <Button label={say("site.share")} onClick={() => setPanel("share")} />
        </div>
      </div>
      {panel && (
        <Dialog title={say(PANELS[panel])} onClose={() => setPanel(undefined)}>
          {panel === "edit" && (
            <Editor initial={node.position} replacesMoves={mainLine.length > 0} onDone={startFrom} />
          )}
          {panel === "names" && <Names analysis={analysis} onDone={() => setPanel(undefined)} />}
          {panel === "puzzle" && <PuzzleMaker node={node} />}
          {panel === "share" && <Snippets snippets={snippetsOf(analysis)} gif={{ node, orientation }} />}
        </Dialog>
      )}
    </div>
  );
}
