import type { ComponentChildren, JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import {
  type Color,
  formatMoves,
  formatPosition,
  type GameNode,
  isMoveNode,
  legalMoves,
  lineFrom,
  type MoveNode,
  opponent,
  outcomeAt,
  START,
} from "../../engine/index.ts";
import { widgetSnippet } from "../../picture/embed.ts";
import { boardImagePath } from "../../picture/url.ts";
import { BOARD } from "../../text/board.ts";
import { GAME } from "../../text/game.ts";
import { SHARE } from "../../text/panels.ts";
import { describeResult, TO_MOVE } from "../../text/sides.ts";
import { SITE } from "../../text/site.ts";
import { ANALYSIS } from "../../text/study.ts";
import { Cursor, pathTo } from "../board/cursor.ts";
import { setFragment, toFragment } from "../client/address.ts";
import { download } from "../client/download.ts";
import { say } from "../client/language.ts";
import { BoardArea, MoveList, Stepper, TypeMove, useBoard } from "../ui/board.tsx";
import { Button, Check, Dialog, Field } from "../ui/controls.tsx";
import { useCursor } from "../ui/cursor.ts";
import { type Snippet, Snippets } from "../ui/share.tsx";
import { Widget } from "../ui/widget.tsx";
import { Editor } from "./editor.tsx";
import { Evaluation } from "./evaluation.tsx";
import { Review } from "./review.tsx";
import { addressOf, type Study, studyOf, writeStudy } from "./source.ts";

/** Browsers refuse an address that changes many times a second. */
const ADDRESS_DELAY = 200;

function snippetsOf(study: Study, originalEnd: GameNode, node: GameNode, orientation: Color): Snippet[] {
  const { origin } = location;
  const { root } = study.record;
  const start = formatPosition(root.position);
  const ply = node.ply > 0 && lineFrom(root)[node.ply] === node ? String(node.ply) : "";
  const attributes = { position: start === START ? "" : start, moves: formatMoves(root), ply, orientation };
  const picture = origin + boardImagePath("png", start, pathTo(node), orientation);
  return [
    { label: SHARE.link, text: `${origin}/analysis${toFragment(addressOf(study, originalEnd, node))}` },
    { label: SHARE.record, text: writeStudy(study, originalEnd) },
    { label: SHARE.widget, text: widgetSnippet(origin, attributes), preview: <Widget attributes={attributes} /> },
    { label: SHARE.image, text: picture, preview: <img src={picture} alt={say(BOARD.board)} /> },
  ];
}

interface Props {
  study: Study;
  start: GameNode;
  onOpen: (studies: Study[]) => void;
  /** Controls for opening something else. */
  children: ComponentChildren;
}

/** One open record. */
export function StudyView({ study, start, onOpen, children }: Props): JSX.Element {
  const { root, tags, result } = study.record;
  const board = useBoard();
  const cursor = useCursor(() => new Cursor(root, start));
  const { node, revision } = cursor;
  const [originalEnd] = useState(cursor.latest);
  const [orientation, setOrientation] = useState<Color>("white");
  const [evaluating, setEvaluating] = useState(false);
  const [reviewed, setReviewed] = useState<GameNode[]>();
  const [panel, setPanel] = useState<"edit" | "share">();
  const ending = outcomeAt(node) ?? (node === originalEnd ? result : null);
  const open = !outcomeAt(node) && legalMoves(node.position).length > 0;
  const mainLine: GameNode[] = lineFrom(root);

  useEffect(() => {
    const timer = revision
      ? setTimeout(() => setFragment(addressOf(study, originalEnd, node)), ADDRESS_DELAY)
      : undefined;
    return () => clearTimeout(timer);
  }, [revision]);

  function remove(move: MoveNode): void {
    setReviewed(undefined);
    cursor.remove(move);
  }

  return (
    <div class="table">
      <div class="lead">
        <h1>{ending ? describeResult(say, ending) : say(TO_MOVE[node.position.turn])}</h1>
        {tags.White && tags.Black && <small>{say(GAME.versus, { white: tags.White, black: tags.Black })}</small>}
      </div>
      <BoardArea board={board} view={{ node, orientation, onMove: open ? (move) => cursor.play(move) : undefined }}>
        <Stepper cursor={cursor} onFlip={() => setOrientation(opponent(orientation))} />
      </BoardArea>
      <div class="side">
        {study.liveGame ? (
          <small>{say(ANALYSIS.locked)}</small>
        ) : (
          <Check label={ANALYSIS.evaluate} checked={evaluating} onChange={setEvaluating} />
        )}
        {evaluating && open && <Evaluation cursor={cursor} />}
        {reviewed && <Review line={reviewed} cursor={cursor} />}
        {!reviewed && !study.liveGame && mainLine.length > 2 && (
          <Button label={ANALYSIS.review} primary onClick={() => setReviewed(mainLine)} />
        )}
        <MoveList cursor={cursor} />
        {open && <TypeMove board={board} node={node} />}
        {node.parent && (
          <Field label={ANALYSIS.comment}>
            <input value={node.comment ?? ""} onInput={(event) => cursor.setComment(event.currentTarget.value)} />
          </Field>
        )}
        <div class="menu">
          {isMoveNode(node) && <Button label={ANALYSIS.deleteLine} onClick={() => remove(node)} />}
          {!mainLine.includes(node) && <Button label={ANALYSIS.promote} onClick={() => cursor.promote()} />}
          {children}
          <Button label={ANALYSIS.edit} onClick={() => setPanel("edit")} />
          <Button label={SITE.share} onClick={() => setPanel("share")} />
          <Button label={SITE.download} onClick={() => download("gounki.pgn", writeStudy(study, originalEnd))} />
          {open && (
            <a class="button" href={`/${toFragment({ position: formatPosition(node.position) })}`}>
              {say(ANALYSIS.challenge)}
            </a>
          )}
        </div>
      </div>
      {panel && (
        <Dialog title={panel === "edit" ? ANALYSIS.edit : SITE.share} onClose={() => setPanel(undefined)}>
          {panel === "edit" ? (
            <Editor initial={node.position} onDone={(position) => onOpen([studyOf(position)])} />
          ) : (
            <Snippets snippets={snippetsOf(study, originalEnd, node, orientation)} />
          )}
        </Dialog>
      )}
    </div>
  );
}
