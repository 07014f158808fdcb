import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { api } from "../../client/api.ts";
import type { SavedSeat } from "../../client/seats.ts";
import { load, save, savedKeys } from "../../client/storage.ts";
import type { Session } from "../session.ts";
import { Notebook } from "./notebook.ts";

/** The server has these, and they would pile up here. */
function dropOtherGames(id: string): void {
  for (const name of savedKeys()) {
    const [kind, game, color] = name.split(".");
    const key = `explored.${game}.${color}` as const;
    if (kind === "explored" && game !== id && load(key)?.unsaved.length === 0) save(key, undefined);
  }
}

/** The seat's lines. They are saved when the page is left, and read again when it comes back into view. */
export function useNotebook(session: Session, me: SavedSeat): Notebook {
  const [, redraw] = useState({});
  const latest = useRef(session);
  latest.current = session;
  const notebook = useMemo(
    () =>
      new Notebook(me, {
        moves: () => latest.current.game.moves,
        read: () => api("GET /api/games/{id}/explored", { params: { id: me.id }, token: me.token }),
        write(changes) {
          const { game, request } = latest.current;
          const body = { changes, ply: game.ply, takebacks: game.takebacks };
          // The page may hold another seat by the time of a last save.
          return request(({ params }) => api("PATCH /api/games/{id}/explored", { params, token: me.token, body }));
        },
        onChange: () => redraw({}),
      }),
    [me.token],
  );
  useLayoutEffect(() => {
    dropOtherGames(me.id);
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
  return notebook;
}
