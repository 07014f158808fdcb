import type { ComponentChildren, JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import {
  type Color,
  follow,
  formatMoves,
  formatPosition,
  type GameNode,
  legalMoves,
  lineFrom,
  lineTo,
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
import { setFragment, toFragment } from "../client/address.ts";
import { download } from "../client/download.ts";
import { say } from "../client/language.ts";
import { BoardArea, MoveList, Stepper, TypeMove, useBoard } from "../ui/board.tsx";
import { Button, Check, Dialog, Field } from "../ui/controls.tsx";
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
  const ply = node.ply > 0 && lineFrom(root).includes(node) ? String(node.ply) : "";
  const attributes = { position: start === START ? "" : start, moves: formatMoves(root), ply, orientation };
  const picture =
    origin +
    boardImagePath(
      "png",
      start,
      lineTo(node).flatMap(({ text }) => text || []),
      orientation,
    );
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

/** One open record. Its tree is edited in place, so `revision` counts the edits. */
export function Desk({ study, start, onOpen, children }: Props): JSX.Element {
  const { root, tags, result } = study.record;
  const board = useBoard();
  const originalEnd = useMemo(() => lineFrom(root).at(-1)!, []);
  const [{ node, revision }, setCursor] = useState({ node: start, revision: 0 });
  const [orientation, setOrientation] = useState<Color>("white");
  const [evaluating, setEvaluating] = useState(false);
  const [reviewed, setReviewed] = useState<GameNode[]>();
  const [panel, setPanel] = useState<"edit" | "share">();
  const go = (to: GameNode): void => setCursor((old) => ({ node: to, revision: old.revision + 1 }));
  const cursor = { root, node, go };
  const ending = outcomeAt(node) ?? (node === originalEnd ? result : null);
  const open = !outcomeAt(node) && legalMoves(node.position).length > 0;
  const mainLine = lineFrom(root);

  useEffect(() => {
    const timer = revision
      ? setTimeout(() => setFragment(addressOf(study, originalEnd, node)), ADDRESS_DELAY)
      : undefined;
    return () => clearTimeout(timer);
  }, [revision]);

  function cut(): void {
    node.parent!.children.splice(node.parent!.children.indexOf(node), 1);
    setReviewed(undefined);
    go(node.parent!);
  }
  function promote(): void {
    for (const step of lineTo(node)) step.parent?.children.sort((a, b) => Number(b === step) - Number(a === step));
    go(node);
  }
  function comment(text: string): void {
    node.comment = text || undefined;
    go(node);
  }

  return (
    <div class="table">
      <div class="lead">
        <h1>{ending ? describeResult(say, ending) : say(TO_MOVE[node.position.turn])}</h1>
        {tags.White && tags.Black && <small>{say(GAME.versus, { white: tags.White, black: tags.Black })}</small>}
      </div>
      <BoardArea
        board={board}
        view={{ node, orientation, onMove: open ? (move) => go(follow(node, move)) : undefined }}
      >
        <Stepper {...cursor} onFlip={() => setOrientation(opponent(orientation))} />
      </BoardArea>
      <div class="side">
        {study.liveGame ? (
          <small>{say(ANALYSIS.locked)}</small>
        ) : (
          <Check label={ANALYSIS.evaluate} checked={evaluating} onChange={setEvaluating} />
        )}
        {evaluating && open && <Evaluation node={node} go={go} />}
        {reviewed && <Review line={reviewed} node={node} go={go} />}
        {!reviewed && !study.liveGame && mainLine.length > 2 && (
          <Button label={ANALYSIS.review} primary onClick={() => setReviewed(mainLine)} />
        )}
        <MoveList {...cursor} revision={revision} />
        {open && <TypeMove board={board} node={node} />}
        {node.parent && (
          <Field label={ANALYSIS.comment}>
            <input value={node.comment ?? ""} onInput={(event) => comment(event.currentTarget.value)} />
          </Field>
        )}
        <div class="menu">
          {node.parent && <Button label={ANALYSIS.deleteLine} onClick={cut} />}
          {!mainLine.includes(node) && <Button label={ANALYSIS.promote} onClick={promote} />}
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
