import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { formatMove, opponent, outcomeAt, START } from "../../engine/index.ts";
import { TO_MOVE } from "../../text/sides.ts";
import { LOCAL, VERSUS } from "../../text/study.ts";
import { say } from "../client/language.ts";
import type { TwoPlayers } from "../client/stored-shapes.ts";
import { canReplay, changeMoves, recordOfLocal } from "../study/local-game.ts";
import { LocalTable } from "../study/local-table.tsx";
import { mountStudy } from "../study/mount.ts";
import { Button, Check } from "../ui/controls.tsx";
import { useGameCursor } from "../ui/cursor.ts";
import { useStored } from "../ui/stored.ts";

const resume = (stored: TwoPlayers | undefined): TwoPlayers => (stored && canReplay(stored) ? stored : { moves: [] });

function Two(): JSX.Element {
  const [stored, change] = useStored("two");
  const game = useMemo(() => resume(stored), [stored]);
  const [flipped, setFlipped] = useState(false);
  const { moves, turning = false } = game;
  const cursor = useGameCursor(START, moves);
  const { position } = cursor.latest;
  const facing = turning ? position.turn : "white";
  const setMoves = (next: string[]): void => change((now) => changeMoves(resume(now), game, next));

  function newGame(): void {
    if (outcomeAt(cursor.latest) || confirm(say(VERSUS.newGameSure))) setMoves([]);
  }

  return (
    <LocalTable
      cursor={cursor}
      orientation={flipped ? opponent(facing) : facing}
      onFlip={() => setFlipped(!flipped)}
      prompt={say(TO_MOVE[position.turn])}
      onMove={(move) => setMoves([...moves, formatMove(position, move)])}
      record={() => recordOfLocal(game)}
      actions={
        <>
          <Button label={VERSUS.undo} disabled={moves.length === 0} onClick={() => setMoves(moves.slice(0, -1))} />
          <Button label={LOCAL.newGame} disabled={moves.length === 0} onClick={newGame} />
        </>
      }
    >
      <Check
        label={LOCAL.turning}
        checked={turning}
        onChange={(wanted) => change((now) => ({ ...resume(now), turning: wanted }))}
      />
    </LocalTable>
  );
}

mountStudy("two", Two);
