import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { turnKey } from "../../game/match.ts";
import { nameOf, OFFERED } from "../../text/game.ts";
import { OFFER_SENT, OFFERS } from "../../text/game-page.ts";
import { api } from "../client/api.ts";
import { say } from "../client/language.ts";
import { keepRematch, pathTo } from "../client/seats.ts";
import type { Action } from "../ui/action.tsx";
import { Button } from "../ui/controls.tsx";
import type { Session } from "./session.ts";

/** The open offer with its answers, and the way to a rematch. */
export function Offers({ session, action }: { session: Session; action: Action }): JSX.Element | null {
  const { game, me, seat, changeGame } = session;
  const { offer } = game;
  const next = seat && keepRematch(seat);

  // A rematch agreed while the page is open leads straight to its board.
  const hadRematch = useRef(game.rematch !== null);
  useEffect(() => {
    if (hadRematch.current) return;
    if (next) location.assign(pathTo(next));
    else if (me && game.rematch && !next) session.refresh().catch(() => undefined);
  }, [next?.id, game.rematch]);

  // An offer that goes while the turn stays was declined, unless it was withdrawn from here.
  const asked = useRef<string>(undefined);
  if (offer) asked.current = offer.by === me?.color ? turnKey(game) : undefined;
  function answerWith(answer: "accept" | "decline" | "withdraw"): Promise<void> {
    return action.run(async () => {
      await changeGame(({ params, token }) =>
        api("POST /api/games/{id}/offers/{offer}/{answer}", { params: { ...params, offer: offer!.id, answer }, token }),
      );
      asked.current = undefined;
    });
  }

  if (game.rematch) {
    return (
      <a class="button primary" href={next ? pathTo(next) : `/g/${game.rematch}`}>
        {say(OFFERS.toRematch)}
      </a>
    );
  }
  if (!me) return null;
  if (!offer) {
    if (!game.result && !action.busy && asked.current === turnKey(game)) {
      return <p role="status">{say(OFFERS.declined)}</p>;
    }
    const canRematch = game.result && game.players.white && game.players.black;
    const offerRematch = (): unknown =>
      action.run(() =>
        changeGame((asSeat) => api("POST /api/games/{id}/offers", { ...asSeat, body: { kind: "rematch" } })),
      );
    return canRematch ? <Button label={OFFERS.rematch} primary onClick={offerRematch} /> : null;
  }
  const mine = offer.by === me.color;
  return (
    <div class="card row spread" role="status">
      <span>
        {mine ? say(OFFER_SENT[offer.kind]) : say(OFFERED[offer.kind], { name: nameOf(say, game, offer.by) })}
      </span>
      <span class="row">
        {(mine ? (["withdraw"] as const) : (["accept", "decline"] as const)).map((answer) => (
          <Button
            key={answer}
            label={OFFERS[answer]}
            primary={answer === "accept"}
            onClick={() => answerWith(answer)}
          />
        ))}
      </span>
    </div>
  );
}
