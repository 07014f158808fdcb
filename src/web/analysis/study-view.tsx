import type { ComponentChildren, JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { formatPosition, type GameNode, legalMoves, lineFrom, opponent, outcomeAt } from "../../engine/index.ts";
import { movesTo } from "../../engine/record/tree.ts";
import { overlayOf } from "../../picture/overlay.ts";
import { GAME } from "../../text/game.ts";
import { describeResult, TO_MOVE } from "../../text/sides.ts";
import { SITE } from "../../text/site.ts";
import { ANALYSIS } from "../../text/study.ts";
import { NOTES } from "../board/notes.ts";
import { setFragment, toFragment } from "../client/address.ts";
import { download } from "../client/download.ts";
import { say } from "../client/language.ts";
import { BoardArea, MoveList, Stepper, TypeMove, useBoard } from "../ui/board.tsx";
import { Button, Check, Dialog } from "../ui/controls.tsx";
import { useCursor } from "../ui/cursor.ts";
import { Snippets } from "../ui/share.tsx";
import { EditTools } from "./edit-tools.tsx";
import { Editor } from "./editor.tsx";
import { Evaluation } from "./evaluation.tsx";
import { Review } from "./review.tsx";
import { snippetsOf } from "./snippets.tsx";
import { addressOf, resultOf, type Study, studyOf, writeStudy } from "./study.ts";

/** Browsers refuse an address that changes many times a second. */
const ADDRESS_DELAY = 200;

const isInTree = (node: GameNode): boolean => movesTo(node).every((step) => step.parent.children.includes(step));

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
  const { node, revision } = useCursor(() => cursor);
  const mainLine: GameNode[] = lineFrom(root);
  const reviewable = !liveGame && mainLine.length > 2;
  const [evaluating, setEvaluating] = useState(false);
  const [asked, setAsked] = useState(review && reviewable ? mainLine : undefined);
  const [panel, setPanel] = useState<"edit" | "share">();
  const [opened] = useState(revision);
  const reviewed = asked && isInTree(asked.at(-1)!) ? asked : undefined;
  const result = resultOf(study);
  const ending = outcomeAt(node) ?? (node === mainLine.at(-1) ? result : null);
  const open = !outcomeAt(node) && legalMoves(node.position).length > 0;
  const about = [
    tags.White && tags.Black && say(GAME.versus, { white: tags.White, black: tags.Black }),
    result && node !== mainLine.at(-1) && describeResult(say, result),
  ].filter(Boolean);

  useEffect(() => {
    const timer = revision > opened ? setTimeout(() => setFragment(addressOf(study)), ADDRESS_DELAY) : undefined;
    return () => clearTimeout(timer);
  }, [revision]);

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
        view={{
          node,
          orientation,
          overlay: overlayOf(node, orientation),
          onMove: open ? (move) => cursor.play(move) : undefined,
        }}
      >
        <Stepper cursor={cursor} onFlip={flip} />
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
        <MoveList cursor={cursor} notes={NOTES} />
        <EditTools study={study} />
        {open && <TypeMove board={board} node={node} />}
        <div class="study-group">
          <div class="menu">
            {children}
            <Button label={SITE.share} onClick={() => setPanel("share")} />
          </div>
          <div class="study-links">
            <Button label={ANALYSIS.edit} onClick={() => setPanel("edit")} />
            <Button label={SITE.download} onClick={() => download("gounki.pgn", writeStudy(study))} />
            {open && (
              <a href={`/${toFragment({ position: formatPosition(node.position) })}`}>{say(ANALYSIS.challenge)}</a>
            )}
          </div>
        </div>
      </div>
      {panel && (
        <Dialog title={panel === "edit" ? ANALYSIS.edit : SITE.share} onClose={() => setPanel(undefined)}>
          {panel === "edit" ? (
            <Editor initial={node.position} onDone={(position) => onOpen([studyOf(position)])} />
          ) : (
            <Snippets snippets={snippetsOf(study)} film={{ node, orientation }} />
          )}
        </Dialog>
      )}
    </div>
  );
}
