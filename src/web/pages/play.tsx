import type { JSX } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Level } from "../../computer/index.ts";
import {
  COLORS,
  type Color,
  formatMove,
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
import { SIDES } from "../../text/sides.ts";
import { SITE } from "../../text/site.ts";
import { LEVELS, VERSUS } from "../../text/study.ts";
import { say } from "../client/language.ts";
import { load } from "../client/storage.ts";
import type { Practice } from "../client/stored-shapes.ts";
import { levelsPlayed, resume, withLevel, withMoves } from "../computer/practice.ts";
import { recordOfLocal } from "../study/local-game.ts";
import { LocalTable } from "../study/local-table.tsx";
import { mountStudy } from "../study/mount.ts";
import { useComputer } from "../ui/computer.ts";
import { Button, Field } from "../ui/controls.tsx";
import { useGameCursor } from "../ui/cursor.ts";
import { useStored } from "../ui/stored.ts";

/** An instant reply would be missed. */
const MIN_REPLY_DELAY = 400;
/** The tab in which a move was played answers it. Another steps in only if that one does not. */
const FOLLOWER_DELAY = 5000;
const HINT_EFFORT = { nodes: 200_000 };

function Play(): JSX.Element {
  const { computer, failure } = useComputer();
  const [stored, changeStored] = useStored("practice");
  const practice = useMemo(() => resume(stored), [stored]);
  const [flipped, setFlipped] = useState(false);
  const [hint, setHint] = useState<{ at: GameNode; move: Move }>();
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
  const setMoves = (next: string[]): void => changePractice((now) => withMoves(now, practice, next));
  const playMove = (move: Move): void => setMoves([...moves, formatMove(latest.position, move)]);

  useEffect(() => {
    let wanted = !result && !myTurn;
    const delay = changedHere.current ? MIN_REPLY_DELAY : FOLLOWER_DELAY;
    changedHere.current = false;
    if (computer.failed) computer.retry();
    if (wanted) {
      void Promise.all([computer.ask(latest, { level }), new Promise((resolve) => setTimeout(resolve, delay))]).then(
        ([{ move }]) => wanted && playMove(move),
      );
    }
    return () => {
      wanted = false;
    };
  }, [practice]);

  function newGame(side: Color): void {
    if (!result && moves.length > 3 && !confirm(say(VERSUS.newGameSure))) return;
    setFlipped(false);
    changePractice((now) => ({ color: side, level: now.level, moves: [] }));
  }

  function record(): string {
    const [me, other] = [load("name") || "?", say(VERSUS.computer, { level: levelsPlayed(practice).join("/") })];
    return recordOfLocal(practice, color === "white" ? { White: me, Black: other } : { White: other, Black: me });
  }

  function askHint(): void {
    void computer.ask(latest, HINT_EFFORT).then(({ move }) => setHint({ at: latest, move }));
  }

  const myLastMove = movesTo(latest).findLast(({ parent }) => parent.position.turn === color);
  const undo = (): void => myLastMove && setMoves(moves.slice(0, myLastMove.parent.ply));
  const prompt = hinted
    ? say(VERSUS.tryThis, { move: formatMove(node.position, hinted) })
    : say(myTurn ? GAME.yourTurn : WAITING.thinking);
  return (
    <LocalTable
      cursor={cursor}
      orientation={flipped ? opponent(color) : color}
      onFlip={() => setFlipped(!flipped)}
      prompt={failure ? say(WAITING.noComputer) : prompt}
      remedy={failure && <Button label={SITE.retry} primary onClick={() => computer.retry()} />}
      onMove={myTurn ? playMove : undefined}
      goals={hinted ? [originOf(hinted), ...landingsOf(hinted)] : []}
      record={record}
      actions={
        <>
          <Button label={VERSUS.undo} disabled={!myLastMove} onClick={undo} />
          <Button label={VERSUS.hint} disabled={!canMove} onClick={askHint} />
        </>
      }
    >
      <Field label={VERSUS.level}>
        <select
          value={level}
          onChange={({ currentTarget }) =>
            changePractice((now) => withLevel(now, Number(currentTarget.value) as Level))
          }
        >
          {LEVELS.map((name, index) => (
            <option key={name[0]} value={index + 1}>
              {say(name)}
            </option>
          ))}
        </select>
      </Field>
      <div class="study-links">
        {COLORS.map((side) => (
          <Button key={side} label={say(VERSUS.newGame, { color: say(SIDES[side]) })} onClick={() => newGame(side)} />
        ))}
      </div>
    </LocalTable>
  );
}

mountStudy("play", Play);
