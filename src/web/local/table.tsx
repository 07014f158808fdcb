import type { ComponentChildren, JSX } from "preact";
import { useMemo } from "preact/hooks";
import { type Cell, type Color, type Move, outcomeAt } from "../../engine/index.ts";
import { describeResult } from "../../text/game.ts";
import type { Cursor } from "../board/cursor.ts";
import { download } from "../board/dom.ts";
import { say } from "../data/language.ts";
import { hintsFor } from "../teaching/hints.ts";
import { toFragment } from "../ui/address.ts";
import { BoardArea, MoveList, Stepper, TypeMove, useBoard } from "../ui/board.tsx";
import { Button } from "../ui/controls.tsx";
import { HowToMove, WayBack } from "../ui/help.tsx";

interface Props {
  cursor: Cursor;
  orientation: Color;
  onFlip: () => void;
  /** What happens next, said at the latest position of a game that goes on. */
  prompt: string;
  /** The control that stands beside the prompt. */
  beside?: ComponentChildren;
  /** It is given while a person is to move. */
  onMove?: (move: Move) => void;
  goals?: Cell[];
  record: () => string;
  /** Buttons for the game under way. */
  actions: ComponentChildren;
  /** Settings, and the way to a new game. */
  children: ComponentChildren;
}

/** The page of a game that is played on this device alone. */
export function LocalTable(props: Props): JSX.Element {
  const { cursor, orientation, onFlip, prompt, beside, goals, record, actions, children } = props;
  const board = useBoard();
  const { node, latest } = cursor;
  const result = useMemo(() => outcomeAt(latest), [latest]);
  const lookingBack = node !== latest;
  const onMove = lookingBack || result ? undefined : props.onMove;
  const review = latest.ply > 1 && (
    <a
      class={result ? "button primary" : undefined}
      href={`/analysis${toFragment({ record: record(), orientation, review: 1 })}`}
    >
      {say("analysis.review")}
    </a>
  );
  const state = result ? describeResult(say, result) : prompt;
  return (
    <div class="table">
      <div class="lead">
        <div class="heading-row">
          <h1 aria-live="polite">{lookingBack ? say("gamePage.earlier") : state}</h1>
          {lookingBack && <Button label={say("localGame.resume")} primary onClick={() => cursor.go(latest)} />}
          {!lookingBack && (result ? review : beside)}
        </div>
      </div>
      <BoardArea
        board={board}
        view={{ node, orientation, onMove, goals, warns: true, hint: onMove && hintsFor(node, node.position.turn) }}
      >
        <Stepper cursor={cursor} onFlip={onFlip} />
      </BoardArea>
      <div class="side">
        <div class="menu">{actions}</div>
        <MoveList cursor={cursor} />
        {review && (
          <div class="side-links">
            {!result && review}
            <Button label={say("site.download")} onClick={() => download("gounki.pgn", record())} />
          </div>
        )}
        {!result && <TypeMove board={board} node={node} />}
        <div class="side-group">{children}</div>
        <HowToMove />
        <WayBack />
      </div>
    </div>
  );
}
