// An invite from both sides: handing it over, and taking it.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { START } from "../../engine/index.ts";
import type { Game } from "../../game/view.ts";
import { nameOf } from "../../text/game.ts";
import { describeClock, forbiddenIn } from "../../text/terms.ts";
import { api, unanswered } from "../data/api.ts";
import { describeError, hasCode } from "../data/errors.ts";
import { say } from "../data/language.ts";
import { takeNewSeat } from "../data/new-seat.ts";
import { knownName, wasNameAsked } from "../data/preferences.ts";
import type { Session } from "../data/session.ts";
import { QrButton } from "../share/qr.tsx";
import { Alert, useAction } from "../ui/action.tsx";
import { toFragment, tokenInFragment } from "../ui/address.ts";
import { Button, Check, Copyable } from "../ui/controls.tsx";
import { NameField } from "../ui/term-fields.tsx";
import { PlayedBefore } from "../who/played-before.tsx";

interface InviteProps {
  url: string;
  /** Its maker has opened it. */
  own: boolean;
  movesFirst: boolean;
}

/** The ways to hand an invite over: the share sheet, the clipboard, and a code for a friend who is here. */
export function Invite({ url, own, movesFirst }: InviteProps): JSX.Element {
  // Closing the sheet rejects, and is no error.
  const share = (): unknown => navigator.share({ text: say("invite.message"), url }).catch(() => undefined);
  const canShare = "share" in navigator;
  return (
    <div class="card">
      <p>{say(own ? "invite.own" : "invite.send")}</p>
      <Copyable label={say("invite.link")} text={url} />
      <div class="choices">
        {canShare && <Button label={say("invite.share")} onClick={share} />}
        <QrButton url={url} />
      </div>
      {movesFirst && <small>{say("invite.early")}</small>}
    </div>
  );
}

/** The invite in a page's address. */
export interface OpenedInvite {
  token: string;
  /** Why it opens nothing, if so. Any other failure leaves the verdict to the click. */
  refusal: Promise<Error | undefined>;
}

/** The check is made at once and brings the game too, so the visitor need not wait for a socket to open. */
export function openInvite(id: string, onGame: (game: Game) => void): OpenedInvite | undefined {
  const token = tokenInFragment("invite");
  if (!token) return undefined;
  const refusal = api("POST /api/games/{id}/invite/check", { params: { id }, body: { invite: token } }).then(
    (game) => void onGame(game),
    (error: Error) => (hasCode(error, "bad_invite") ? error : undefined),
  );
  return { token, refusal };
}

/** The terms of an invite, and the click that takes it. */
export function Join({ session, invite }: { session: Session; invite: OpenedInvite }): JSX.Element {
  const { game } = session;
  const action = useAction();
  const [listed, setListed] = useState(true);
  const route = "POST /api/games/{id}/join";
  const params = { id: game.id };
  const [firstName] = useState(() => knownName.get() ?? "");

  async function join(name = firstName): Promise<void> {
    const earlier = unanswered(route, params);
    const body = (taken && earlier?.body) || { invite: invite.token, name, listed };
    const { seat } = await takeNewSeat({
      name,
      renamed: name !== firstName,
      repeats: !!earlier,
      send: (asPlayer) => api(route, { ...asPlayer, params, body }),
    });
    wasNameAsked.save(true);
    session.sitDown({ color: seat.color });
  }

  // If the click's answer was lost, the seat that looks taken is ours.
  const taken = !!game.players.white && !!game.players.black;
  const resumes = taken && !!unanswered(route, params);
  useEffect(() => {
    if (resumes && !action.busy) void action.run(join);
  }, [resumes]);

  const [checked, setChecked] = useState<{ refusal?: Error }>();
  useEffect(() => void invite.refusal.then((refusal) => setChecked({ refusal })), []);

  if (game.status !== "waiting" && !resumes) {
    const why = say(taken ? "problems.seat_taken" : "problems.invite_expired");
    return <Alert text={!action.busy && `${why} ${taken ? say("gamePage.watching") : ""}`} />;
  }
  if (!checked && !resumes) return <small>{say("site.loading")}</small>;
  if (checked?.refusal) return <Alert text={describeError(say, checked.refusal)} />;
  const color = game.players.white ? "black" : "white";

  const terms = [
    say("join.side", { color: say(`sides.${color}`) }),
    describeClock(say, game.clock, game.quick),
    ...forbiddenIn(say, game.quick ? { ...game, clock: null } : game),
    ...(game.odds ? [say("join.odds", { name: nameOf(say, game, game.odds.by), count: game.odds.pieces })] : []),
    ...(game.start === START || game.odds ? [] : [say("join.custom")]),
  ];
  return (
    <form class="card" onSubmit={action.submit((fields) => join(String(fields.get("name"))))}>
      <p>{say("home.race")}</p>
      <small>{terms.join(" · ")}</small>
      <NameField known={firstName} />
      {game.listed && <Check label={say("site.listed")} checked={listed} onChange={setListed} />}
      <Button label={say("join.join")} primary />
      <Alert text={action.error} />
      <div class="quiet-links">
        <a href={`/learn${toFragment({ game: game.id, invite: invite.token })}`}>{say("join.learn")}</a>
        <PlayedBefore />
      </div>
    </form>
  );
}
