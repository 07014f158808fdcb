import type { JSX } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Level } from "../../computer/index.ts";
import {
  COLORS,
  type Color,
  formatMove,
  formatRecord,
  type GameNode,
  landingsOf,
  type Move,
  opponent,
  originOf,
  outcomeAt,
  START,
} from "../../engine/index.ts";
import { movesTo } from "../../engine/record/tree.ts";
import { WAITING } from "../../text/board.ts";
import { GAME } from "../../text/game.ts";
import { describeResult, SIDES } from "../../text/sides.ts";
import { SITE } from "../../text/site.ts";
import { LEVELS, VERSUS } from "../../text/study.ts";
import { toFragment } from "../client/address.ts";
import { download } from "../client/download.ts";
import { say } from "../client/language.ts";
import { load } from "../client/storage.ts";
import type { Practice } from "../client/stored-shapes.ts";
import { resume, withMoves } from "../computer/practice.ts";
import { Alert } from "../ui/action.tsx";
import { BoardArea, MoveList, Stepper, TypeMove, useBoard } from "../ui/board.tsx";
import { useComputer } from "../ui/computer.ts";
import { Button, Field } from "../ui/controls.tsx";
import { useGameCursor } from "../ui/cursor.ts";
import { HowToMove } from "../ui/how-to-move.tsx";
import { mount } from "../ui/mount.tsx";
import { useStored } from "../ui/stored.ts";

/** An instant reply would be missed. */
const MIN_REPLY_DELAY = 400;
/** The tab in which a move was played answers it. Another steps in only if that one does not. */
const FOLLOWER_DELAY = 5000;
const HINT_EFFORT = { nodes: 200_000 };

function Play(): JSX.Element {
  const board = useBoard();
  const computer = useComputer();
  const [stored, changeStored] = useStored("practice");
  const practice = useMemo(() => resume(stored), [stored]);
  const [flipped, setFlipped] = useState(false);
  const [hint, setHint] = useState<{ at: GameNode; move: Move }>();
  const [broken, setBroken] = useState(false);
  const { color, level, moves } = practice;
  const cursor = useGameCursor(START, moves);
  const { node, latest } = cursor;
  const result = useMemo(() => outcomeAt(latest), [latest]);
  const myTurn = !result && latest.position.turn === color;
  const canMove = myTurn && node === latest;
  const hinted = hint?.at === node ? hint.move : undefined;

  const changedHere = useRef(true);
  function changePractice(next: (now: Practice) => Practice): void {
    changedHere.current = true;
    changeStored((now) => next(resume(now)));
  }
  const change = (changes: Partial<Practice>): void => changePractice((now) => ({ ...now, ...changes }));
  const setMoves = (next: string[]): void => changePractice((now) => withMoves(now, practice, next));
  const playMove = (move: Move): void => setMoves([...moves, formatMove(latest.position, move)]);

  useEffect(() => {
    let wanted = !result && !myTurn;
    const delay = changedHere.current ? MIN_REPLY_DELAY : FOLLOWER_DELAY;
    changedHere.current = false;
    if (wanted) {
      Promise.all([computer.ask(latest, { level }), new Promise((resolve) => setTimeout(resolve, delay))]).then(
        ([{ move }]) => wanted && playMove(move),
        () => setBroken(true),
      );
    }
    return () => {
      wanted = false;
    };
  }, [practice]);

  function newGame(side: Color): void {
    if (!result && moves.length > 3 && !confirm(say(VERSUS.newGameSure))) return;
    setFlipped(false);
    change({ color: side, moves: [] });
  }

  function record(): string {
    const names = { [color]: load("name") || "?", [opponent(color)]: say(VERSUS.computer, { level }) };
    const date = new Date().toISOString().slice(0, 10).replaceAll("-", ".");
    return formatRecord({ tags: { Date: date, White: names.white!, Black: names.black! }, root: cursor.root, result });
  }

  const myLastMove = movesTo(latest).findLast(({ parent }) => parent.position.turn === color);
  const view = {
    node,
    orientation: flipped ? opponent(color) : color,
    onMove: canMove ? playMove : undefined,
    goals: hinted ? [originOf(hinted), ...landingsOf(hinted)] : [],
  };
  const prompt = hinted
    ? say(VERSUS.tryThis, { move: formatMove(node.position, hinted) })
    : say(myTurn ? GAME.yourTurn : WAITING.thinking);
  return (
    <div class="table">
      <div class="lead">
        <h1 aria-live="polite">{result ? describeResult(say, result) : prompt}</h1>
        <Alert text={broken && say(WAITING.noComputer)} />
      </div>
      <BoardArea board={board} view={view}>
        <Stepper cursor={cursor} onFlip={() => setFlipped(!flipped)} />
      </BoardArea>
      <div class="side">
        <div class="menu">
          <Button
            label={VERSUS.undo}
            disabled={!myLastMove}
            onClick={() => myLastMove && setMoves(moves.slice(0, myLastMove.parent.ply))}
          />
          <Button
            label={VERSUS.hint}
            disabled={!canMove}
            onClick={() =>
              void computer.ask(latest, HINT_EFFORT).then(
                ({ move }) => setHint({ at: latest, move }),
                () => setBroken(true),
              )
            }
          />
          {result && (
            <a class="button primary" href={`/analysis${toFragment({ record: record() })}`}>
              {say(SITE.analyse)}
            </a>
          )}
          {result && <Button label={SITE.download} onClick={() => download("gounki.pgn", record())} />}
        </div>
        <MoveList cursor={cursor} />
        <Field label={VERSUS.level}>
          <select value={level} onChange={(event) => change({ level: Number(event.currentTarget.value) as Level })}>
            {LEVELS.map((name, index) => (
              <option key={name[0]} value={index + 1}>
                {say(name)}
              </option>
            ))}
          </select>
        </Field>
        <div class="menu">
          {COLORS.map((side) => (
            <Button key={side} label={say(VERSUS.newGame, { color: say(SIDES[side]) })} onClick={() => newGame(side)} />
          ))}
        </div>
        {canMove && <TypeMove board={board} node={node} />}
        <HowToMove />
      </div>
    </div>
  );
}

mount("play", Play);
