import type { JSX } from "preact";
import { parsePosition } from "../../engine/index.ts";
import { describePuzzle } from "../../text/game.ts";
import { say } from "../data/language.ts";
import { solvedPuzzles } from "../data/preferences.ts";
import { DAILY, indexOfToday, loadPuzzle } from "../data/puzzles.ts";
import { useLoading } from "../ui/loading.tsx";
import { SmallBoard } from "../ui/small-board.tsx";
import { useStore } from "../ui/store.ts";

const index = indexOfToday();

/** It keeps its size while the puzzle loads, or if that fails, so that nothing moves under a finger. */
export function DailyPuzzle(): JSX.Element {
  const puzzle = useLoading(() => loadPuzzle(index, location.origin)).value;
  const isSolved = useStore(solvedPuzzles)?.includes(index);
  return (
    <a class="card row daily-puzzle" href={`/puzzles#n=${DAILY}`}>
      {puzzle ? (
        <SmallBoard position={puzzle.position} lastMove={null} orientation={parsePosition(puzzle.position).turn} />
      ) : (
        <div class="small-board" />
      )}
      <span>
        <b>{say("puzzles.today")}</b>
        {puzzle && <small>{isSolved ? say("puzzles.done") : describePuzzle(say, puzzle)}</small>}
      </span>
    </a>
  );
}
