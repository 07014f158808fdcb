import type { ComponentChildren, JSX } from "preact";
import { useEffect } from "preact/hooks";
import { opponent } from "../../engine/index.ts";
import { makeStack } from "../../engine/stack.ts";
import { isTurnOf, votingIn } from "../../game/view.ts";
import { headlineOf, titleOf } from "../../text/game.ts";
import { describeInvite } from "../../text/terms.ts";
import { api } from "../data/api.ts";
import { say } from "../data/language.ts";
import type { Session } from "../data/session.ts";
import { AskName } from "../people/ask-name.tsx";
import { type Action, Alert } from "../ui/action.tsx";
import { fragment, setFragment } from "../ui/address.ts";
import { StackIcon } from "../ui/drawing.tsx";
import { StoppedClocks } from "./clock.tsx";
import { Invite } from "./invite.tsx";
import { Join, type OpenedInvite } from "./join.tsx";
import { Offers } from "./offers.tsx";

/** A player who has made two moves without giving a name does not want to. */
const LAST_PLY_ASKED = 3;

interface Props {
  session: Session;
  action: Action;
  /** The one in the page's address. */
  invite: OpenedInvite | undefined;
  /** This is said instead of how the game stands. */
  instead: string | false | undefined;
  /** Alerts and notes, straight under the line. */
  children: ComponentChildren;
  /** A suggestion, after all that matters more. */
  prompt: ComponentChildren;
}

/** The line that says what happens next, and whatever waits for an answer. */
export function Lead({ session, action, invite, instead, children, prompt }: Props): JSX.Element {
  const { game, me, seat } = session;
  // A seat that is held while the game still waits is that of the invite's maker.
  const ownInvite = !!invite && !!me && game.status === "waiting";
  const winner = game.result?.winner;
  const waiting = game.status === "waiting";
  const myTurn = !!me && isTurnOf(game, me.color);
  const status =
    invite && !me && waiting
      ? describeInvite(say, game)
      : !me && votingIn(game)
        ? say("crowd.yourVote")
        : headlineOf(say, game, me?.color);

  const nameSeat = (name: string): Promise<void> =>
    session.changeGame((asSeat) => api("PUT /api/games/{id}/seat/name", { ...asSeat, body: { name } }));

  useEffect(() => {
    document.title = `${myTurn ? "● " : ""}${status} · ${titleOf(say, game)} · Gounki`;
  });
  useEffect(() => {
    if (me && fragment().has("invite")) setFragment({});
  }, [!me]);

  return (
    <div class={game.result ? "lead ending" : "lead"}>
      {winner && <StackIcon stack={makeStack(winner, 2, 1)} />}
      <h1 aria-live="polite" class={myTurn && !waiting ? "urgent" : undefined}>
        {instead || status}
      </h1>
      {game.unavailable && <Alert text={say("gamePage.unavailable")} />}
      {myTurn && game.pausedUntil[game.turn] && <Alert text={say("gamePage.moveEndsPause")} passive />}
      {children}
      <StoppedClocks game={game} />
      {!me && !invite && waiting && <small>{say("gamePage.needsInvite")}</small>}
      {invite && !me && <Join session={session} invite={invite} />}
      {me?.byKey && !game.result && !game.players[opponent(me.color)]?.computer && game.ply <= LAST_PLY_ASKED && (
        <AskName given={game.players[me.color]?.name ?? ""} give={nameSeat} />
      )}
      {seat?.invite && waiting && <Invite session={session} url={seat.invite.url} own={ownInvite} />}
      <Offers session={session} action={action} />
      {prompt}
    </div>
  );
}
