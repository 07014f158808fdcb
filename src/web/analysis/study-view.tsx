import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { formatPosition, type GameNode, legalMoves, lineFrom, opponent, outcomeAt } from "../../engine/index.ts";
import { movesTo } from "../../engine/record/tree.ts";
import { overlayOf } from "../../picture/overlay.ts";
import { AUTHOR } from "../../text/author.ts";
import { GAME } from "../../text/game.ts";
import { describeResult, TO_MOVE } from "../../text/sides.ts";
import { SITE } from "../../text/site.ts";
import { ANALYSIS } from "../../text/study.ts";
import { NOTES } from "../board/notes.ts";
import { toFragment } from "../client/address.ts";
import { download } from "../client/download.ts";
import { say } from "../client/language.ts";
import { BoardArea, MoveList, Stepper, TypeMove, useBoard } from "../ui/board.tsx";
import { Button, Check, Dialog } from "../ui/controls.tsx";
import { useCursor } from "../ui/cursor.ts";
import { Snippets } from "../ui/share.tsx";
import { EditTools } from "./edit-tools.tsx";
import { Editor } from "./editor.tsx";
import { Evaluation } from "./evaluation.tsx";
import { useKeptAddress } from "./keep-address.ts";
import { Names } from "./names.tsx";
import { usePen } from "./pen.tsx";
import { PuzzleMaker } from "./puzzle-maker.tsx";
import { Review } from "./review.tsx";
import { snippetsOf } from "./snippets.tsx";
import { resultOf, type Study, studyOf, writeStudy } from "./study.ts";

const isInTree = (node: GameNode): boolean => movesTo(node).every((step) => step.parent.children.includes(step));

const PANELS = { edit: ANALYSIS.edit, share: SITE.share, names: AUTHOR.names, puzzle: AUTHOR.puzzle };

interface Props {
  study: Study;
  /** Whether to begin with a review. */
  review?: boolean;
  /** The choice among a file's games. */
  chooser: ComponentChildren;
  onOpen: (studies: Study[]) => void;
  /** Controls for opening something else. */
  children: ComponentChildren;
}

/** One open record. */
export function StudyView({ study, review, chooser, onOpen, children }: Props): JSX.Element {
  const { cursor, orientation, liveGame } = study;
  const { root, tags } = study.record;
  const board = useBoard();
  const { node } = useCursor(() => cursor);
  const pen = usePen(board, cursor);
  const mainLine: GameNode[] = lineFrom(root);
  const reviewable = !liveGame && !cursor.onlyTries && mainLine.length > 2;
  const [evaluating, setEvaluating] = useState(false);
  const [asked, setAsked] = useState(review && reviewable ? mainLine : undefined);
  const [panel, setPanel] = useState<keyof typeof PANELS>();
  const reviewed = asked && isInTree(asked.at(-1)!) ? asked : undefined;
  const result = resultOf(study);
  const last = cursor.onlyTries ? root : mainLine.at(-1);
  const ending = outcomeAt(node) ?? (node === last ? result : null);
  const open = !outcomeAt(node) && legalMoves(node.position).length > 0;
  const about = [
    (tags.White || tags.Black) && say(GAME.versus, { white: tags.White ?? "?", black: tags.Black ?? "?" }),
    tags.Event !== "?" && tags.Event,
    result && node !== last && describeResult(say, result),
  ].filter(Boolean);

  useKeptAddress(study);

  function flip(): void {
    study.orientation = opponent(orientation);
    cursor.go(node);
  }

  return (
    <div class="table">
      <div class="lead">
        <h1>{ending ? describeResult(say, ending) : say(TO_MOVE[node.position.turn])}</h1>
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
        {!reviewed && reviewable && <Button label={ANALYSIS.review} primary onClick={() => setAsked(mainLine)} />}
        {liveGame ? (
          <small>{say(ANALYSIS.locked)}</small>
        ) : (
          <Check label={ANALYSIS.evaluate} checked={evaluating} onChange={setEvaluating} />
        )}
        {evaluating && open && <Evaluation cursor={cursor} />}
        {cursor.onlyTries && <small>{say(AUTHOR.tried)}</small>}
        <MoveList cursor={cursor} notes={NOTES} />
        <EditTools study={study} />
        {open && <TypeMove board={board} node={node} />}
        <div class="study-group">
          <div class="menu">
            {children}
            <Button label={SITE.share} onClick={() => setPanel("share")} />
          </div>
          <div class="study-links">
            <Button label={AUTHOR.names} onClick={() => setPanel("names")} />
            {open && <Button label={AUTHOR.puzzle} onClick={() => setPanel("puzzle")} />}
            <Button label={ANALYSIS.edit} onClick={() => setPanel("edit")} />
            <Button label={SITE.download} onClick={() => download("gounki.pgn", writeStudy(study))} />
            {open && (
              <a href={`/${toFragment({ position: formatPosition(node.position) })}`}>{say(ANALYSIS.challenge)}</a>
            )}
          </div>
        </div>
      </div>
      {panel && (
        <Dialog title={PANELS[panel]} onClose={() => setPanel(undefined)}>
          {panel === "edit" && <Editor initial={node.position} onDone={(position) => onOpen([studyOf(position)])} />}
          {panel === "names" && <Names study={study} onDone={() => setPanel(undefined)} />}
          {panel === "puzzle" && <PuzzleMaker node={node} />}
          {panel === "share" && <Snippets snippets={snippetsOf(study)} film={{ node, orientation }} />}
        </Dialog>
      )}
    </div>
  );
}
