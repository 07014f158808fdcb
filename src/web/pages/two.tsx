import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { formatMove, opponent, outcomeAt, START } from "../../engine/index.ts";
import { say } from "../data/language.ts";
import { twoPlayerGame } from "../data/preferences.ts";
import type { TwoPlayers } from "../data/stored-shapes.ts";
import { canReplay, changeMoves, recordOfLocal } from "../local/game.ts";
import { LocalTable } from "../local/table.tsx";
import { askFirst } from "../ui/ask.tsx";
import { useGameCursor } from "../ui/board.tsx";
import { Button, Check } from "../ui/controls.tsx";
import { mount } from "../ui/mount.tsx";
import { useStore } from "../ui/store.ts";

const resume = (stored: TwoPlayers | undefined): TwoPlayers => (stored && canReplay(stored) ? stored : { moves: [] });

function Two(): JSX.Element {
  const stored = useStore(twoPlayerGame);
  const game = useMemo(() => resume(stored), [stored]);
  const [flipped, setFlipped] = useState(false);
  const { moves, turning = false } = game;
  const cursor = useGameCursor(START, moves);
  const { position } = cursor.latest;
  const facing = turning ? position.turn : "white";
  const setMoves = (next: string[]): void => twoPlayerGame.update((now) => changeMoves(resume(now), game, next));

  async function newGame(): Promise<void> {
    if (outcomeAt(cursor.latest) || (await askFirst(say("practice.newGameSure"), say("localGame.newGame"))))
      setMoves([]);
  }

  return (
    <LocalTable
      cursor={cursor}
      orientation={flipped ? opponent(facing) : facing}
      onFlip={() => setFlipped(!flipped)}
      prompt={say(`toMove.${position.turn}`)}
      onMove={(move) => setMoves([...moves, formatMove(position, move)])}
      record={() => recordOfLocal(game)}
      actions={
        <>
          <Button
            label={say("practice.undo")}
            disabled={moves.length === 0}
            onClick={() => setMoves(moves.slice(0, -1))}
          />
          <Button label={say("localGame.newGame")} disabled={moves.length === 0} onClick={newGame} />
        </>
      }
    >
      <Check
        label={say("localGame.turning")}
        checked={turning}
        onChange={(wanted) => twoPlayerGame.update((now) => ({ ...resume(now), turning: wanted }))}
      />
    </LocalTable>
  );
}

mount("two", Two);
