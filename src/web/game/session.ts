import { useLayoutEffect, useState } from "preact/hooks";
import type { Game } from "../../api/index.ts";
import { setFragment, tokenInFragment } from "../client/address.ts";
import { api, pendingAttempt, postIdempotent } from "../client/api.ts";
import { lang } from "../client/language.ts";
import { watchGame } from "../client/live.ts";
import { readSeat, type SavedSeat } from "../client/seats.ts";
import { createSession } from "../client/session.ts";
import type { SessionActions, SessionEffects, SessionState } from "../client/session-types.ts";
import { save } from "../client/storage.ts";

/** This browser's view of one game, once there is one to show. */
export type Session = SessionState & SessionActions & { game: Game };

async function takeIn({ id, color }: SavedSeat): Promise<void> {
  save(`settled.${id}.${color}`, undefined);
  await (await import("../client/player.ts")).takeInSeats();
}

function browserEffects(id: string): SessionEffects {
  const replacing = "POST /api/games/{id}/seat/token";
  const params = { id };
  return {
    readGame: () => api("GET /api/games/{id}", { params }),
    readSeat,
    findSeat: async (search) => (await import("./player-seat.ts")).findSeat(search),
    // What fails here is tried again at the next visit.
    takeIn: (seat) => void takeIn(seat).catch(() => undefined),
    resumeReplacement: (token) => pendingAttempt(replacing, params) && postIdempotent(replacing, { params, token }),
    watch: (watcher) => watchGame({ ...watcher, url: `${location.origin}/api/games/${id}`, lang }),
    showToken: (seat) => setFragment({ seat }),
  };
}

export function useSession(id: string): SessionState & { session: Session | undefined } {
  const [store] = useState(() => createSession(id, tokenInFragment("seat"), browserEffects(id)));
  const [state, setState] = useState(store.state);
  useLayoutEffect(() => store.start(setState), []);
  const { game, unchecked } = state;
  return { ...state, session: game && !unchecked ? { ...state, ...store.actions, game } : undefined };
}
