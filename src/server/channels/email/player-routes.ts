import type { PlayerView } from "../../../api/index.ts";
import { PLAYER_EMAIL_ROUTES } from "../../../api/routes/player-email.ts";
import { sameSecret } from "../../../game/seats.ts";
import { playerToConfirm } from "../../db/mail.ts";
import { canMail } from "../../env.ts";
import { type Context, languageOf, originOf } from "../../http/request.ts";
import { resource } from "../../http/resource.ts";
import { playerLink } from "../../links.ts";
import { describeError, log } from "../../log.ts";
import { ask } from "../../objects/call.ts";
import { playerOfKey } from "../../owner.ts";
import { refuse } from "../../problem.ts";
import { followBlock } from "./blocking.ts";
import { emailOfKey, emailOfPlayer, type PlayerEmail, readPlayer } from "./players.ts";
import { LINK_MINUTES, mailLinks, recoverKey } from "./recovery.ts";
import { confirmAddress, resendConfirmation, setAddress, turnOff } from "./subscribing.ts";

const showingPlayer =
  (work: (held: PlayerEmail) => Promise<unknown>) =>
  async (c: Context, { token }: { token: string }): Promise<{ status: 200; body: PlayerView }> => {
    await work(await emailOfKey(c.env, token));
    return { status: 200, body: await readPlayer(c.env, token) };
  };

const unlessBlocked =
  (action: "test" | "enable") =>
  async (held: PlayerEmail): Promise<void> => {
    const { env, key, email } = held;
    if (await followBlock(held)) refuse("address_blocked");
    // Both turn it back on, and only the channel knows what it then owes.
    if (email?.confirmed && !email.enabled) await held.change({ type: "revive" });
    await ask(env.PLAYERS, playerOfKey(key), (player) => player.editChannel(key, { name: "email", action }));
  };

export const playerEmailRoutes = resource(PLAYER_EMAIL_ROUTES, {
  "PUT /api/me/email": async (c, { token, body: { mode, ...body } }) => {
    const answer = await setAddress(await emailOfKey(c.env, token), {
      ...body,
      lang: body.lang ?? languageOf(c),
      remindersOnly: mode ? mode === "reminders" : body.remindersOnly,
      digest: mode === "digest",
    });
    return { status: answer.confirmed ? 200 : 202, body: answer };
  },
  "DELETE /api/me/email": showingPlayer(turnOff),
  "POST /api/me/email/resend": showingPlayer(resendConfirmation),
  "POST /api/me/email/check": showingPlayer(followBlock),
  "POST /api/me/email/test": showingPlayer(unlessBlocked("test")),
  "POST /api/me/email/enable": showingPlayer(unlessBlocked("enable")),
  "DELETE /api/me/email/stopped": showingPlayer(({ change }) => change({ type: "restartGames" })),

  "POST /api/mail/confirm": async (c, { body: { token } }) => {
    const held = await emailOfPlayer(c.env, (await playerToConfirm(c.env.DB, token)) ?? refuse("bad_link"));
    if (!held?.email || !sameSecret(held.email.confirmToken, token)) refuse("bad_link");
    return { status: 200, body: await confirmAddress(held, token) };
  },

  "GET /api/mail": (c) => ({ status: 200, body: { canEmail: canMail(c.env) } }),

  // It answers before it looks, so that not even the time it takes tells whether the address is known.
  "POST /api/mail/link": (c, { body: { address } }) => {
    if (!canMail(c.env)) refuse("mail_unavailable");
    c.executionCtx.waitUntil(
      mailLinks(c.env, address).catch((error) => log("mail_failed", { refusal: "site", error: describeError(error) })),
    );
    return { status: 202, body: { minutes: LINK_MINUTES } };
  },

  "POST /api/mail/recover": async (c, { body: { token } }) => ({
    status: 200,
    body: playerLink(originOf(c), await recoverKey(c.env, token)),
  }),
});
