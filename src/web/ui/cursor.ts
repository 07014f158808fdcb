import { useMemo, useState } from "preact/hooks";
import { parsePosition, rootNode } from "../../engine/index.ts";
import { Cursor, type Path } from "../board/cursor.ts";

/** A cursor whose changes redraw the component. It is made anew when `key` changes. */
export function useCursor(create: () => Cursor, key?: string): Cursor {
  const [, redraw] = useState({});
  return useMemo(() => {
    const cursor = create();
    cursor.onChange = () => redraw({});
    return cursor;
  }, [key]);
}

/** A cursor over a game that is being played. Each move or takeback brings it to the latest position. */
export function useGameCursor(start: string, moves: Path): Cursor {
  const cursor = useCursor(() => new Cursor(rootNode(parsePosition(start))), start);
  // Not an effect, which would first draw the new game with the old position.
  useMemo(() => {
    cursor.setGame(moves);
    cursor.go(cursor.latest);
  }, [cursor, moves.join(" ")]);
  return cursor;
}
