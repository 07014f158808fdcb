import type { JSX } from "preact";
import { parsePosition } from "../../engine/index.ts";
import { say } from "../data/language.ts";
import { solvedPuzzles } from "../data/preferences.ts";
import { indexOfToday, loadPuzzles } from "../data/puzzles.ts";
import { useLoading } from "../ui/loading.tsx";
import { useStore } from "../ui/store.ts";
import { SmallBoard } from "./game-card.tsx";

/** It keeps its size while the puzzle loads, or if that fails, so that nothing moves under a finger. */
export function DailyPuzzle(): JSX.Element {
  const puzzles = useLoading(loadPuzzles).value ?? [];
  const index = indexOfToday(puzzles);
  const puzzle = puzzles[index];
  const isSolved = useStore(solvedPuzzles)?.includes(index);
  const turn = puzzle && parsePosition(puzzle.position).turn;
  return (
    <a class="card row daily-puzzle" href="/puzzles">
      {turn ? (
        <SmallBoard position={puzzle.position} lastMove={null} orientation={turn} />
      ) : (
        <div class="small-board" />
      )}
      <span>
        <b>{say("puzzles.today")}</b>
        {turn && (
          <small>
            {isSolved ? say("puzzles.done") : say("puzzles.task", { side: say(`toMove.${turn}`), count: puzzle.turns })}
          </small>
        )}
      </span>
    </a>
  );
}
