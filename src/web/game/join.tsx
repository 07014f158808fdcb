import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { START } from "../../engine/index.ts";
import { MAX_NAME_LENGTH } from "../../game/limits.ts";
import { forbiddenIn } from "../../text/challenge.ts";
import { PLAY } from "../../text/game-page.ts";
import { INVITE_PROBLEMS } from "../../text/invites.ts";
import { JOINING } from "../../text/inviting.ts";
import { PLAYER } from "../../text/player.ts";
import { SIDES } from "../../text/sides.ts";
import { SITE } from "../../text/site.ts";
import { describeClock } from "../../text/time.ts";
import { toFragment } from "../client/address.ts";
import { api, hasCode, pendingAttempt, postIdempotent } from "../client/api.ts";
import { lang, say } from "../client/language.ts";
import { keyWasRefused } from "../client/player.ts";
import { load } from "../client/storage.ts";
import { takeNewSeat } from "../player/new-seat.ts";
import { Alert, useAction } from "../ui/action.tsx";
import { Button, Check, Field } from "../ui/controls.tsx";
import { messageOf } from "../ui/message.ts";
import { nameDraft } from "../ui/name-draft.ts";
import type { Session } from "./session.ts";

/** The terms of an invite, and the click that takes it. */
export function Join({ session, invite }: { session: Session; invite: string }): JSX.Element {
  const { game } = session;
  const action = useAction();
  const [listed, setListed] = useState(true);
  const route = "POST /api/games/{id}/join";
  const params = { id: game.id };

  const [knownName] = useState(() => load("name") ?? "");

  async function join(name = knownName): Promise<void> {
    const seat = await takeNewSeat({
      name,
      renamed: name !== knownName,
      repeats: !!pendingAttempt(route, params),
      send: (token) => postIdempotent(route, { params, token, body: resumes ? undefined : { invite, name, listed } }),
    });
    session.sitDown(seat);
  }

  // If the click's answer was lost, the seat that looks taken is ours.
  const taken = !!game.players.white && !!game.players.black;
  const resumes = taken && !!pendingAttempt(route, params);
  useEffect(() => {
    if (resumes && !action.busy) void action.run(join);
  }, [resumes]);

  // Any other failure leaves the verdict to the click.
  const [checked, setChecked] = useState<{ refusal?: string }>();
  useEffect(() => {
    if (game.status !== "waiting") return;
    api("POST /api/games/{id}/invite/check", { params, body: { invite } }).then(
      () => setChecked({}),
      (error: unknown) => setChecked(hasCode(error, "bad_invite") ? { refusal: messageOf(error) } : {}),
    );
  }, []);

  if (game.status !== "waiting" && !resumes) {
    const why = say(INVITE_PROBLEMS[taken ? "seat_taken" : "invite_expired"]);
    return <Alert text={!action.busy && `${why} ${taken ? say(PLAY.watching) : ""}`} />;
  }
  if (!checked && !resumes) return <small>{say(SITE.loading)}</small>;
  if (checked?.refusal) return <Alert text={checked.refusal} />;
  const color = game.players.white ? "black" : "white";

  const terms = [
    say(JOINING.side, { color: say(SIDES[color]) }),
    describeClock(lang, game.clock),
    ...forbiddenIn(say, game),
  ];
  return (
    <form class="card" onSubmit={action.submit((fields) => join(String(fields.get("name"))))}>
      <p>{[...terms, ...(game.start === START ? [] : [say(JOINING.custom)])].join(" · ")}</p>
      <Alert text={keyWasRefused() && say(PLAYER.refused)} passive />
      <Field label={SITE.name}>
        <input name="name" maxLength={MAX_NAME_LENGTH} autocomplete="nickname" {...nameDraft(knownName)} />
      </Field>
      {game.listed && <Check label={SITE.listed} checked={listed} onChange={setListed} />}
      <Button label={JOINING.join} primary />
      <Alert text={action.error} />
      <a href={`/learn${toFragment({ game: game.id, invite })}`}>{say(JOINING.learn)}</a>
    </form>
  );
}
