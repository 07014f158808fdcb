import type { JSX } from "preact";
import { nameOf, OFFERED } from "../../text/game.ts";
import { describeLastOffer, OFFER_SENT, OFFERS } from "../../text/offers.ts";
import { api } from "../client/api.ts";
import { say } from "../client/language.ts";
import type { Action } from "../ui/action.tsx";
import { Button } from "../ui/controls.tsx";
import { Ending } from "./ending.tsx";
import type { Session } from "./session.ts";

interface Props {
  session: Session;
  action: Action;
}

/** The open offer with its answers, or what became of the last. */
function Offer({ session: { game, me, changeGame }, action }: Props): JSX.Element | null {
  const { offer } = game;
  if (!me) return null;
  if (!offer) {
    const news = describeLastOffer(say, game, me.color);
    return news ? <small role="status">{news}</small> : null;
  }
  const answerWith = (answer: "accept" | "decline" | "withdraw"): Promise<void> =>
    action.run(() =>
      changeGame(({ params, token }) =>
        api("POST /api/games/{id}/offers/{offer}/{answer}", { params: { ...params, offer: offer.id, answer }, token }),
      ),
    );
  const mine = offer.by === me.color;
  return (
    <div class="card row spread offer" role="status">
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
      {mine && offer.kind === "draw" && game.turn === me.color && <small>{say(OFFERS.withMove)}</small>}
    </div>
  );
}

export const Offers = (props: Props): JSX.Element => (
  <>
    <Offer {...props} />
    {props.session.game.result && <Ending {...props} />}
  </>
);
