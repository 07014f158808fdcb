// What the explorer keeps while it is open: the seat's lines, and the one that is shown.

import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Game } from "../../../api/index.ts";
import { replay } from "../../../engine/index.ts";
import { Cursor, pathTo } from "../../board/cursor.ts";
import { api } from "../../data/api.ts";
import { dropOtherNotebooks, Notebook } from "../../data/notebook.ts";
import type { HeldSeat, Session } from "../../data/session.ts";
import { useStore } from "../../ui/store.ts";

/** The seat's lines. They are saved when the page is left, and read again when it comes back into view. */
export function useNotebook(session: Session, me: HeldSeat): Notebook {
  const latest = useRef(session);
  latest.current = session;
  const notebook = useMemo(
    () =>
      new Notebook(me, {
        moves: () => latest.current.game.moves,
        read: () => api("GET /api/games/{id}/explored", { params: { id: me.id }, token: me.token, color: me.color }),
        write(changes) {
          const { game, request } = latest.current;
          const body = { changes, ply: game.ply, takebacks: game.takebacks };
          // The page may hold another seat by the time of a last save.
          return request(({ params }) =>
            api("PATCH /api/games/{id}/explored", { params, token: me.token, color: me.color, body }),
          );
        },
      }),
    [me.token, me.color],
  );
  useLayoutEffect(() => {
    dropOtherNotebooks(me.id);
    const stopper = new AbortController();
    const { signal } = stopper;
    const sync = (): void => void notebook.sync();
    document.addEventListener("visibilitychange", () => (document.hidden ? notebook.flush() : sync()), { signal });
    addEventListener("pagehide", () => notebook.flush(), { signal });
    addEventListener("online", sync, { signal });
    const close = notebook.open();
    return () => {
      stopper.abort();
      close();
    };
  }, [notebook]);
  useStore(notebook.copy);
  return notebook;
}

/** Keeps the seat's lines in step with the server, and shows nothing. */
export function SaveLines({ session, me }: { session: Session; me: HeldSeat }): null {
  useNotebook(session, me);
  return null;
}

interface ShownLine {
  /** It runs over the one line that the arrows follow. */
  cursor: Cursor;
  /** Shows a line from the game's start, at `ply` or else at its end. */
  show(moves: string[], ply?: number): void;
}

/** The line that the explorer looks at. At the game's position they follow the game, and anywhere else they stay. */
export function useShownLine({ start, moves }: Game, firstPly: number): ShownLine {
  function cursorOn(line: string[], ply = line.length): Cursor {
    const nodes = replay(start, line);
    return new Cursor(nodes[0], nodes[ply]);
  }
  const [shown, setShown] = useState(() => ({ cursor: cursorOn(moves, firstPly), game: moves.join() }));
  // An effect would first draw the new game with the old position.
  if (shown.game !== moves.join()) {
    if (pathTo(shown.cursor.node).join() === shown.game) shown.cursor = cursorOn(moves);
    shown.game = moves.join();
  }
  useStore(shown.cursor.revision);
  return { cursor: shown.cursor, show: (line, ply) => setShown({ cursor: cursorOn(line, ply), game: moves.join() }) };
}
