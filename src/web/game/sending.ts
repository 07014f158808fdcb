import { useLayoutEffect, useState } from "preact/hooks";
import { formatMove, type Move, parsePosition } from "../../engine/index.ts";
import { api, hasCode } from "../client/api.ts";
import { load } from "../client/storage.ts";
import type { UnsentMove } from "../client/stored-shapes.ts";
import { useStored } from "../ui/stored.ts";
import type { Session } from "./session.ts";

/** What goes along with a move. */
export type Extras = Pick<UnsentMove, "message" | "offerDraw">;

export interface Sending {
  /** The move on its way, if there is one. */
  unsent: string[];
  /** This turn's move, if it was sent and never confirmed. Only the player sends it again. */
  failed: string | undefined;
  /** Plays a move from the game's latest position. */
  send(move: Move): Promise<void>;
  retry(): Promise<void>;
  discard(): void;
}

/** The message that was to go with a move, when the page was left. */
export const unsentMessage = (id: string): string => load(`unsent.${id}`)?.message ?? "";

/** A move is stored before it is sent, until the server has it or its turn is over. `onSent` is given its message. */
export function useSending(session: Session, extras: Extras, onSent: (message: string) => void): Sending {
  const { game, me } = session;
  const { ply, takebacks } = game;
  const [kept, changeKept] = useStored(`unsent.${game.id}`);
  const [onItsWay, setOnItsWay] = useState<UnsentMove>();
  const isDue = (sent?: UnsentMove): sent is UnsentMove =>
    !game.result && sent?.ply === ply && sent.takebacks === takebacks && me?.color === game.turn;
  const discard = (): void => changeKept(() => undefined);

  // The game tells what became of the move, whether or not its own answer ever comes.
  useLayoutEffect(() => {
    if (!kept || !(game.result || ply > kept.ply || takebacks > kept.takebacks)) return;
    if (game.moves[kept.ply] === kept.move) onSent(kept.message);
    discard();
  }, [game.version, kept]);

  async function post(body: UnsentMove): Promise<void> {
    changeKept(() => body);
    setOnItsWay(body);
    try {
      await session.changeGame((asSeat) => api("POST /api/games/{id}/moves", { ...asSeat, body }));
      onSent(body.message);
    } catch (error) {
      if (hasCode(error, "unreachable", "internal", "unavailable")) return;
      if (!hasCode(error, "rate_limited")) discard();
      throw error;
    } finally {
      setOnItsWay((latest) => (latest === body ? undefined : latest));
    }
  }

  const unsent = isDue(onItsWay) ? [onItsWay.move] : [];
  return {
    unsent,
    failed: unsent.length === 0 && isDue(kept) ? kept.move : undefined,
    send: (move) => post({ move: formatMove(parsePosition(game.position), move), ply, takebacks, ...extras }),
    retry: () => post({ ...kept!, message: extras.message }),
    discard,
  };
}
