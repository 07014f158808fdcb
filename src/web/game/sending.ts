import { useState } from "preact/hooks";
import { formatMove, type Move, parsePosition } from "../../engine/index.ts";
import { turnKey } from "../../game/match.ts";
import { PLAY } from "../../text/game-page.ts";
import { api, hasCode } from "../client/api.ts";
import { say } from "../client/language.ts";
import type { Session } from "./session.ts";

/** What goes along with a move. */
export interface Extras {
  message: string;
}

export interface Sending {
  /** The move on its way, if there is one. */
  unsent: string[];
  /** Plays a move from the game's latest position. */
  send(move: Move): Promise<void>;
}

export function useSending(session: Session, extras: Extras, onSent: () => void): Sending {
  const { game } = session;
  // It belongs to one turn, and lapses with it.
  const [sending, setSending] = useState<{ turn: string; move: string }>();
  const turn = turnKey(game);

  async function send(chosen: Move): Promise<void> {
    const move = formatMove(parsePosition(game.position), chosen);
    setSending({ turn, move });
    try {
      const body = { move, ply: game.ply, takebacks: game.takebacks, ...extras };
      await session.changeGame((asSeat) => api("POST /api/games/{id}/moves", { ...asSeat, body }));
      onSent();
    } catch (error) {
      throw hasCode(error, "unreachable") ? new Error(say(PLAY.unsent)) : error;
    } finally {
      setSending(undefined);
    }
  }
  return { unsent: sending?.turn === turn ? [sending.move] : [], send };
}
