import type { ComponentChildren, JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { makeStack } from "../../engine/stack.ts";
import { isTurnOf } from "../../game/view.ts";
import { titleOf } from "../../text/game.ts";
import { PLAY } from "../../text/game-page.ts";
import { fragment, setFragment } from "../client/address.ts";
import { say } from "../client/language.ts";
import { type Action, Alert } from "../ui/action.tsx";
import { lazy } from "../ui/controls.tsx";
import { StackIcon } from "../ui/drawing.tsx";
import { headline, invitation } from "./headline.ts";
import type { Session } from "./session.ts";

const Join = lazy(async () => (await import("./join.tsx")).Join);
const Invite = lazy(async () => (await import("./invite.tsx")).Invite, { quiet: true });
const Offers = lazy(async () => (await import("./offers.tsx")).Offers, { quiet: true });

interface Props {
  session: Session;
  action: Action;
  /** The one in the page's address. */
  invite: string | undefined;
  /** Said instead of how the game stands. */
  instead: string | false | undefined;
  /** Alerts and notes, straight under the line. */
  children: ComponentChildren;
  /** A suggestion, after all that matters more. */
  prompt: ComponentChildren;
}

/** The line that says what happens next, and whatever waits for an answer. */
export function Lead({ session, action, invite, instead, children, prompt }: Props): JSX.Element {
  const { game, me, seat } = session;
  const [ownInvite] = useState(!!invite && !!me);
  const winner = game.result?.winner;
  const waiting = game.status === "waiting";
  const myTurn = !!me && isTurnOf(game, me.color);
  const status = invite && !me && waiting ? invitation(game) : headline(game, me?.color);

  useEffect(() => {
    document.title = `${myTurn ? "● " : ""}${status} · ${titleOf(say, game)} · Gounki`;
  });
  useEffect(() => {
    if (ownInvite && fragment().has("invite")) setFragment({});
  }, []);

  return (
    <div class={game.result ? "lead ending" : "lead"}>
      {winner && <StackIcon stack={makeStack(winner, 2, 1)} />}
      <h1 aria-live="polite" class={myTurn && !waiting ? "urgent" : undefined}>
        {instead || status}
      </h1>
      {game.unavailable && <Alert text={say(PLAY.unavailable)} />}
      {children}
      {!me && !invite && waiting && <small>{say(PLAY.needsInvite)}</small>}
      {invite && !me && <Join session={session} invite={invite} />}
      {seat?.invite && waiting && (
        <Invite url={seat.invite.url} own={ownInvite} movesFirst={seat.color === game.turn} />
      )}
      {(game.offer || game.lastOffer || game.result) && <Offers session={session} action={action} />}
      {prompt}
    </div>
  );
}
