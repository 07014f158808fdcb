import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { allows } from "../../game/view.ts";
import { OFFERS } from "../../text/offers.ts";
import { toFragment } from "../client/address.ts";
import { api } from "../client/api.ts";
import { say } from "../client/language.ts";
import { keepRematch, pathTo } from "../client/seats.ts";
import type { Action } from "../ui/action.tsx";
import { Button } from "../ui/controls.tsx";
import type { Session } from "./session.ts";

/** Where a finished game leads: a rematch and a review. */
export function Ending({ session, action }: { session: Session; action: Action }): JSX.Element {
  const { game, me, seat, changeGame } = session;
  const next = seat && keepRematch(seat);

  // A rematch agreed while the page is open leads straight to its board.
  const hadRematch = useRef(game.rematch !== null);
  useEffect(() => {
    if (hadRematch.current) return;
    if (next) location.assign(pathTo(next));
    else if (me && game.rematch && !next) session.refresh().catch(() => undefined);
  }, [next?.id, game.rematch]);

  const offerRematch = (): unknown =>
    action.run(() =>
      changeGame((asSeat) => api("POST /api/games/{id}/offers", { ...asSeat, body: { kind: "rematch" } })),
    );
  const hasOpponent = !!me && !!game.players.white && !!game.players.black;
  const agreed = game.lastOffer?.kind === "rematch" && game.lastOffer.outcome === "accepted";
  return (
    <div class="choices">
      {game.rematch ? (
        <a class="button primary" href={next ? pathTo(next) : `/g/${game.rematch}`}>
          {say(OFFERS.toRematch)}
        </a>
      ) : hasOpponent ? (
        !game.offer &&
        !agreed &&
        allows(game, "rematch") && <Button label={OFFERS.rematch} primary onClick={offerRematch} />
      ) : (
        <a class="button primary" href="/">
          {say(OFFERS.newGame)}
        </a>
      )}
      {game.ply > 0 && (
        <a class="button" href={`/analysis${toFragment({ game: game.id, orientation: me?.color, review: 1 })}`}>
          {say(OFFERS.review)}
        </a>
      )}
    </div>
  );
}
