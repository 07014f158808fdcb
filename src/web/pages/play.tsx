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
import { say } from "../data/language.ts";
import { knownName, practiceGame } from "../data/preferences.ts";
import type { Practice } from "../data/stored-shapes.ts";
import { levelsPlayed, recordOfLocal, resume, withLevel, withMoves } from "../local/game.ts";
import { LocalTable } from "../local/table.tsx";
import { askFirst } from "../ui/ask.tsx";
import { useGameCursor } from "../ui/board.tsx";
import { useComputer } from "../ui/computer.ts";
import { Button } from "../ui/controls.tsx";
import { mount } from "../ui/mount.tsx";
import { useStore } from "../ui/store.ts";

/** An instant reply would be missed. */
const MIN_REPLY_DELAY = 400;
/** The tab in which a move was played answers it. Another steps in only if that one does not. */
const FOLLOWER_DELAY = 5000;
const LEVELS: Level[] = [1, 2, 3, 4, 5];
const HINT_EFFORT = { nodes: 200_000 };

function Play(): JSX.Element {
  const { computer, failure } = useComputer();
  const stored = useStore(practiceGame);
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
    practiceGame.update((now) => next(resume(now)));
  }
  const setMoves = (next: string[]): void => changePractice((now) => withMoves(now, practice, next));
  const playMove = (move: Move): void => setMoves([...moves, formatMove(latest.position, move)]);

  useEffect(() => {
    let wanted = !result && !myTurn;
    const delay = changedHere.current ? MIN_REPLY_DELAY : FOLLOWER_DELAY;
    changedHere.current = false;
    if (computer.failed.get()) computer.retry();
    if (wanted) {
      void Promise.all([computer.ask(latest, { level }), new Promise((resolve) => setTimeout(resolve, delay))]).then(
        ([{ move }]) => wanted && playMove(move),
      );
    }
    return () => {
      wanted = false;
    };
  }, [practice]);

  async function newGame(side: Color, newLevel?: Level): Promise<void> {
    if (!result && moves.length > 3 && !(await askFirst(say("practice.newGameSure"), say("localGame.newGame")))) return;
    setFlipped(false);
    changePractice((now) => ({ color: side, level: newLevel ?? now.level, moves: [] }));
  }

  function record(): string {
    const [me, other] = [knownName.get() || "?", say("practice.computer", { level: levelsPlayed(practice).join("/") })];
    return recordOfLocal(practice, color === "white" ? { White: me, Black: other } : { White: other, Black: me });
  }

  function askHint(): void {
    void computer.ask(latest, HINT_EFFORT).then(({ move }) => setHint({ at: latest, move }));
  }

  const myLastMove = movesTo(latest).findLast(({ parent }) => parent.position.turn === color);
  const undo = (): void => myLastMove && setMoves(moves.slice(0, myLastMove.parent.ply));
  const prompt = hinted
    ? say("practice.tryThis", { move: formatMove(node.position, hinted) })
    : say(myTurn ? "game.yourTurn" : "waiting.thinking");
  const levelMenu = (
    <select
      aria-label={say("practice.level")}
      value={level}
      onChange={({ currentTarget }) => changePractice((now) => withLevel(now, Number(currentTarget.value) as Level))}
    >
      {LEVELS.map((number) => (
        <option key={number} value={number}>
          {say(`levels.${number}`)}
        </option>
      ))}
    </select>
  );
  const nextLevel = result?.winner === color && LEVELS.find((other) => other > Math.min(...levelsPlayed(practice)));
  return (
    <LocalTable
      cursor={cursor}
      orientation={flipped ? opponent(color) : color}
      onFlip={() => setFlipped(!flipped)}
      prompt={failure ? say("waiting.noComputer") : prompt}
      beside={failure ? <Button label={say("site.retry")} primary onClick={() => computer.retry()} /> : levelMenu}
      onMove={myTurn ? playMove : undefined}
      goals={hinted ? [originOf(hinted), ...landingsOf(hinted)] : []}
      record={record}
      actions={
        <>
          <Button label={say("practice.undo")} disabled={!myLastMove} onClick={undo} />
          {!result && <Button label={say("practice.hint")} disabled={!canMove} onClick={askHint} />}
          {result && (
            <Button
              label={nextLevel ? say("practice.nextLevel", { level: nextLevel }) : say("localGame.newGame")}
              primary={!!nextLevel}
              onClick={() => newGame(color, nextLevel || undefined)}
            />
          )}
        </>
      }
    >
      <div class="side-links">
        {COLORS.map((side) => (
          <Button
            key={side}
            label={say("practice.newGame", { color: say(`sides.${side}`) })}
            onClick={() => newGame(side)}
          />
        ))}
      </div>
    </LocalTable>
  );
}

mount("play", Play);
