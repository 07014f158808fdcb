// A move on its way to the server, and one that comes from a mail's link.

import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { formatMove, type Move, parseMove, parsePosition } from "../../engine/index.ts";
import { turnKey } from "../../game/match.ts";
import type { Game } from "../../game/view.ts";
import type { Board } from "../board/board.ts";
import { api } from "../data/api.ts";
import { hasCode } from "../data/errors.ts";
import { say } from "../data/language.ts";
import { noteWaiting } from "../data/next-games.ts";
import { unsentMoveIn } from "../data/preferences.ts";
import type { Session } from "../data/session.ts";
import type { UnsentMove } from "../data/stored-shapes.ts";
import { type Action, Alert } from "../ui/action.tsx";
import { fragment } from "../ui/address.ts";
import { Button } from "../ui/controls.tsx";
import { useStore } from "../ui/store.ts";
import type { Draft } from "./messages.ts";

export interface Sending {
  /** The move on its way, if there is one. */
  unsent: string[];
  /** A move has yet to be answered, though the socket may have shown it already. */
  isBusy: boolean;
  /** This turn's move, if it was sent and never confirmed. Only the player sends it again. */
  failed: string | undefined;
  /** Plays a move from the game's latest position. */
  send(move: Move): Promise<void>;
  retry(): Promise<void>;
  discard(): void;
}

/** A move is stored before it is sent, until the server has it or its turn is over. The draft goes with it. */
export function useSending(session: Session, { message, messageId }: Draft): Sending {
  const { game, me } = session;
  const { ply, takebacks } = game;
  const store = unsentMoveIn(game.id);
  const kept = useStore(store);
  const [onItsWay, setOnItsWay] = useState<UnsentMove>();
  const isDue = (sent?: UnsentMove): sent is UnsentMove =>
    !game.result && sent?.ply === ply && sent.takebacks === takebacks && me?.color === game.turn;
  const discard = (): void => store.save(undefined);

  // The game tells what became of the move, whether or not its own answer ever comes.
  useLayoutEffect(() => {
    if (!kept || !(game.result || ply > kept.ply || takebacks > kept.takebacks)) return;
    discard();
  }, [game.version, kept]);

  async function post(body: UnsentMove): Promise<void> {
    store.save(body);
    setOnItsWay(body);
    try {
      // The answer says which other games wait, which spares "Next game" a request.
      const listWaiting = (me?.byKey && !game.quick) || undefined;
      const { waiting, ...moved } = await session.request((asSeat) =>
        api("POST /api/games/{id}/moves", { ...asSeat, body: { ...body, listWaiting } }),
      );
      if (waiting) noteWaiting(waiting);
      session.showGame(moved);
    } catch (error) {
      if (hasCode(error, "unreachable", "internal", "unavailable", "restoring")) return;
      if (!hasCode(error, "rate_limited")) discard();
      throw error;
    } finally {
      setOnItsWay((latest) => (latest === body ? undefined : latest));
    }
  }

  const unsent = isDue(onItsWay) ? [onItsWay.move] : [];
  return {
    unsent,
    isBusy: !!onItsWay,
    failed: unsent.length === 0 && isDue(kept) ? kept.move : undefined,
    send: (move) => post({ move: formatMove(parsePosition(game.position), move), ply, takebacks, message, messageId }),
    retry: () => post({ ...kept!, message, messageId }),
    discard,
  };
}

export function UnsentNotice({ sending, action }: { sending: Sending; action: Action }): JSX.Element | null {
  if (!sending.failed) return null;
  return (
    <>
      <Alert text={say("gamePage.unsent", { move: sending.failed })} />
      <div class="row">
        <Button label={say("gamePage.sendAgain")} primary onClick={() => action.run(sending.retry)} />
        <Button label={say("gamePage.discard")} onClick={sending.discard} />
      </div>
    </>
  );
}

// It is read as the page loads, since taking the seat clears the fragment.
let link: URLSearchParams | undefined = fragment();

/** Enters the move of a mail's link, once, if it is still that turn. The player must confirm it. */
export function useLinkedMove(board: Board, game: Game, canMove: boolean): void {
  useEffect(() => {
    if (!link || !canMove) return;
    const move = link.get("move") ?? "";
    const turn = `${link.get("ply")}-${link.get("takebacks")}`;
    link = undefined;
    if (turn === turnKey(game) && game.legalMoves.includes(move)) {
      board.propose(parseMove(parsePosition(game.position), move), true);
    }
  }, [canMove]);
}
