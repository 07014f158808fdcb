// Taking the invite in a page's address.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { AnswerOf } from "../../api/index.ts";
import { MAILED_INVITE_PREFIX } from "../../game/id.ts";
import type { Game } from "../../game/view.ts";
import { termsOfInvite } from "../../text/terms.ts";
import { api, unanswered } from "../data/api.ts";
import { describeError, hasCode } from "../data/errors.ts";
import { askedAhead } from "../data/head-start.ts";
import { identity, keyOf, playerKey } from "../data/identity.ts";
import { locale, say } from "../data/language.ts";
import { noteNewSeat, takeNewSeat } from "../data/new-seat.ts";
import { keyUnlessNew, readCookie } from "../data/player.ts";
import { switchPlayer } from "../data/player-changes.ts";
import { knownAddress, knownName, wasNameAsked } from "../data/preferences.ts";
import type { Session } from "../data/session.ts";
import { Alert, useAction } from "../ui/action.tsx";
import { toFragment, tokenInFragment } from "../ui/address.ts";
import { Button, Check } from "../ui/controls.tsx";
import { useStore } from "../ui/store.ts";
import { NameField } from "../ui/term-fields.tsx";
import { PlayedBefore } from "../who/played-before.tsx";

type Mailed = AnswerOf<"POST /api/games/{id}/invite/email/check">;

interface Checked {
  /** Why it opens nothing, if so. Any other failure leaves the verdict to the click. */
  refusal?: Error;
  mailed?: Mailed;
}

export interface OpenedInvite {
  token: string;
  checked: Promise<Checked>;
}

const isMailed = (token: string): boolean => token.startsWith(MAILED_INVITE_PREFIX);

async function check(id: string, token: string): Promise<{ game: Game; mailed?: Mailed }> {
  const params = { id };
  if (!isMailed(token)) {
    const game = await askedAhead().invite;
    return { game: game ?? (await api("POST /api/games/{id}/invite/check", { params, body: { invite: token } })) };
  }
  const mailed = await api("POST /api/games/{id}/invite/email/check", { params, body: { token } });
  // Whoever has joined from this mail already is taken to their seat.
  if (mailed.seat) await new Promise(() => location.replace(mailed.seat!.url));
  return { game: mailed.game, mailed };
}

/** The check is made at once and brings the game too, so the visitor need not wait for a socket to open. */
export function openInvite(id: string, onGame: (game: Game) => void): OpenedInvite | undefined {
  const token = tokenInFragment("invite");
  if (!token) return undefined;
  const checked = check(id, token).then(
    ({ game, mailed }): Checked => {
      onGame(game);
      return { mailed };
    },
    (error: Error) => ({ refusal: hasCode(error, "bad_invite") ? error : undefined }),
  );
  return { token, checked };
}

/** The seat goes to this browser's player, or else to the one who has the mail's address, or else to a new one. */
async function joinFromMail(
  session: Session,
  body: { token: string; name: string; listed: boolean },
  mailed?: Mailed,
): Promise<void> {
  if (mailed?.hasPlayer) await readCookie();
  const token = mailed?.hasPlayer ? playerKey() : await keyUnlessNew();
  const params = { id: session.game.id };
  const joined = await api("POST /api/games/{id}/invite/email/accept", {
    params,
    token,
    body: { ...body, ...locale() },
  });
  const { seat, key, proof } = joined;
  if (proof && mailed) knownAddress.save({ address: mailed.address, proof });
  // If that fails, the seat's link still opens the game.
  if (key) await switchPlayer(key).catch(() => undefined);
  const isOwn = !!(token || key) && !!playerKey();
  if (isOwn) noteNewSeat(joined);
  session.sitDown(isOwn ? { color: seat.color } : seat);
}

/** The terms of an invite, and the click that takes it. */
export function Join({ session, invite }: { session: Session; invite: OpenedInvite }): JSX.Element {
  const { game } = session;
  const action = useAction();
  const [listed, setListed] = useState(true);
  const hasPlayer = !!keyOf(useStore(identity));
  const route = "POST /api/games/{id}/join";
  const params = { id: game.id };
  const [firstName] = useState(() => knownName.get() ?? "");
  const [checked, setChecked] = useState<Checked>();
  useEffect(() => void invite.checked.then(setChecked), []);
  const { mailed, refusal } = checked ?? {};

  async function joinByLink(name: string): Promise<void> {
    const earlier = unanswered(route, params);
    const body = (taken && earlier?.body) || { invite: invite.token, name, listed };
    const { seat } = await takeNewSeat({
      name,
      renamed: name !== firstName,
      repeats: !!earlier,
      send: (asPlayer) => api(route, { ...asPlayer, params, body }),
    });
    session.sitDown({ color: seat.color });
  }

  async function join(name = firstName): Promise<void> {
    await (isMailed(invite.token)
      ? joinFromMail(session, { token: invite.token, name, listed }, mailed)
      : joinByLink(name));
    wasNameAsked.save(true);
  }

  // If the click's answer was lost, the seat that looks taken is ours.
  const taken = !!game.players.white && !!game.players.black;
  const resumes = taken && !!unanswered(route, params);
  useEffect(() => {
    if (resumes && !action.busy) void action.run(join);
  }, [resumes]);

  if (!checked && !resumes) return <small>{say("site.loading")}</small>;
  if (game.status !== "waiting" && !resumes) {
    const why = say(taken ? "problems.seat_taken" : "problems.invite_expired");
    return <Alert text={!action.busy && `${why} ${taken ? say("gamePage.watching") : ""}`} />;
  }
  if (refusal) return <Alert text={describeError(say, refusal)} />;

  const isForInbox = mailed && !hasPlayer;
  return (
    <form class="card" onSubmit={action.submit((fields) => join(String(fields.get("name") ?? "")))}>
      <p>{say("home.race")}</p>
      <small>{termsOfInvite(say, game)}</small>
      {!(isForInbox && mailed.hasPlayer) && <NameField known={firstName} />}
      {game.listed && <Check label={say("site.listed")} checked={listed} onChange={setListed} />}
      {isForInbox && <small>{say("join.willMail", { address: mailed.address })}</small>}
      <Button label={say("join.join")} primary />
      <Alert text={action.error} />
      <div class="quiet-links">
        <a href={`/learn${toFragment({ game: game.id, invite: invite.token })}`}>{say("join.learn")}</a>
        {!mailed?.hasPlayer && <PlayedBefore />}
      </div>
    </form>
  );
}
