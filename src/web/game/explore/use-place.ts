import { useMemo, useState } from "preact/hooks";
import type { Game } from "../../../api/index.ts";
import { replay } from "../../../engine/index.ts";
import { Cursor, pathTo } from "../../board/cursor.ts";

export interface Place {
  /** Over the one line that the arrows follow. */
  cursor: Cursor;
  /** Takes up a line from the game's start, at `ply` or else at its end. */
  show(moves: string[], ply?: number): void;
}

/** Where the explorer stands. At the game's position they follow the game, and anywhere else they stay. */
export function usePlace({ start, moves }: Game, firstPly: number): Place {
  const [, redraw] = useState({});
  function cursorOn(line: string[], ply = line.length): Cursor {
    const nodes = replay(start, line);
    const cursor = new Cursor(nodes[0], nodes[ply]);
    cursor.onChange = () => redraw({});
    return cursor;
  }
  const place = useMemo(() => ({ cursor: cursorOn(moves, firstPly), game: moves.join() }), []);
  if (place.game !== moves.join()) {
    if (pathTo(place.cursor.node).join() === place.game) place.cursor = cursorOn(moves);
    place.game = moves.join();
  }
  return {
    cursor: place.cursor,
    show(line, ply) {
      place.cursor = cursorOn(line, ply);
      redraw({});
    },
  };
}
