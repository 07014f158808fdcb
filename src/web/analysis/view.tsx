import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { formatPosition, type GameNode, legalMoves, lineFrom, opponent, outcomeAt } from "../../engine/index.ts";
import { movesTo } from "../../engine/record/tree.ts";
import { overlayOf } from "../../picture/overlay.ts";
import { describeResult } from "../../text/game.ts";
import { say } from "../data/language.ts";
import { Snippets } from "../share/snippets.tsx";
import { download, toFragment } from "../ui/address.ts";
import { BoardArea, MoveList, Stepper, TypeMove, useBoard } from "../ui/board.tsx";
import { Button, Check, Dialog } from "../ui/controls.tsx";
import { useStore } from "../ui/store.ts";
import { type Analysis, analysisOf, resultOf, writeAnalysis } from "./analysis.ts";
import { EditTools, Names } from "./edit-tools.tsx";
import { Editor } from "./editor.tsx";
import { Evaluation } from "./evaluation.tsx";
import { useKeptAddress } from "./keep-address.ts";
import { usePen } from "./pen.tsx";
import { PuzzleMaker } from "./puzzle-maker.tsx";
import { Review } from "./review.tsx";
import { snippetsOf } from "./snippets.tsx";

const isInTree = (node: GameNode): boolean => movesTo(node).every((step) => step.parent.children.includes(step));

const PANELS = { edit: "analysis.edit", share: "site.share", names: "author.names", puzzle: "author.puzzle" } as const;

interface Props {
  analysis: Analysis;
  /** Whether to begin with a review. */
  review?: boolean;
  /** The choice among a file's games. */
  chooser: ComponentChildren;
  onOpen: (analyses: Analysis[]) => void;
  /** Controls for opening something else. */
  children: ComponentChildren;
}

/** One open record. */
export function AnalysisView({ analysis, review, chooser, onOpen, children }: Props): JSX.Element {
  const { cursor, orientation, liveGame } = analysis;
  const { root, tags } = analysis.record;
  const board = useBoard();
  useStore(cursor.revision);
  const { node } = cursor;
  const pen = usePen(board, cursor);
  const mainLine: GameNode[] = lineFrom(root);
  const reviewable = !liveGame && !cursor.onlyTries && mainLine.length > 2;
  const [evaluating, setEvaluating] = useState(false);
  const [asked, setAsked] = useState(review && reviewable ? mainLine : undefined);
  const [panel, setPanel] = useState<keyof typeof PANELS>();
  const reviewed = asked && isInTree(asked.at(-1)!) ? asked : undefined;
  const result = resultOf(analysis);
  const last = cursor.onlyTries ? root : mainLine.at(-1);
  const ending = outcomeAt(node) ?? (node === last ? result : null);
  const open = !outcomeAt(node) && legalMoves(node.position).length > 0;
  const about = [
    (tags.White || tags.Black) && say("game.versus", { white: tags.White ?? "?", black: tags.Black ?? "?" }),
    tags.Event !== "?" && tags.Event,
    result && node !== last && describeResult(say, result),
  ].filter(Boolean);

  useKeptAddress(analysis);

  function flip(): void {
    analysis.orientation = opponent(orientation);
    cursor.go(node);
  }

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
          overlay: overlayOf(node, orientation),
          onMove: open ? (move) => cursor.play(move) : undefined,
          ...pen.view,
        }}
      >
        <Stepper cursor={cursor} onFlip={flip} />
        {pen.button}
      </BoardArea>
      <div class="side">
        {chooser}
        {reviewed && <Review line={reviewed} cursor={cursor} />}
        {!reviewed && reviewable && (
          <Button label={say("analysis.review")} primary onClick={() => setAsked(mainLine)} />
        )}
        {liveGame ? (
          <small>{say("analysis.locked")}</small>
        ) : (
          <Check label={say("analysis.evaluate")} checked={evaluating} onChange={setEvaluating} />
        )}
        {evaluating && open && <Evaluation cursor={cursor} />}
        {cursor.onlyTries && <small>{say("author.tried")}</small>}
        <MoveList cursor={cursor} />
        <EditTools analysis={analysis} />
        {open && <TypeMove board={board} node={node} />}
        <div class="side-group">
          <div class="menu">
            {children}
            <Button label={say("site.share")} onClick={() => setPanel("share")} />
          </div>
          <div class="side-links">
            <Button label={say("author.names")} onClick={() => setPanel("names")} />
            {open && <Button label={say("author.puzzle")} onClick={() => setPanel("puzzle")} />}
            <Button label={say("analysis.edit")} onClick={() => setPanel("edit")} />
            <Button label={say("site.download")} onClick={() => download("gounki.pgn", writeAnalysis(analysis))} />
            {open && (
              <a href={`/${toFragment({ position: formatPosition(node.position) })}`}>{say("analysis.challenge")}</a>
            )}
          </div>
        </div>
      </div>
      {panel && (
        <Dialog title={say(PANELS[panel])} onClose={() => setPanel(undefined)}>
          {panel === "edit" && <Editor initial={node.position} onDone={(position) => onOpen([analysisOf(position)])} />}
          {panel === "names" && <Names analysis={analysis} onDone={() => setPanel(undefined)} />}
          {panel === "puzzle" && <PuzzleMaker node={node} />}
          {panel === "share" && <Snippets snippets={snippetsOf(analysis)} gif={{ node, orientation }} />}
        </Dialog>
      )}
    </div>
  );
}
