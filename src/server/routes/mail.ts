// The links in our mails, and "Mail me my link".

import { Hono } from "hono";
import { MAIL_ROUTES, UnsubscribeLink } from "../../api/routes/mail.ts";
import { LINK_MINUTES } from "../channels/email/subscription.ts";
import { inboxOfToken, listSuspended, playerToConfirm, setBlocked } from "../db/mail.ts";
import { canMail } from "../env.ts";
import { archivedGame } from "../http/game-cache.ts";
import type { AppEnv } from "../http/request.ts";
import { languageOf, originOf } from "../http/request.ts";
import { accessOf, resource } from "../http/resource.ts";
import { playerLink, unsubscribePageUrl } from "../links.ts";
import { describeError, log } from "../log.ts";
import { RETRY } from "../objects/rpc.ts";
import { playerWithKey } from "../player/player.ts";
import { refuse } from "../problem.ts";
import { roomAt } from "../room/room.ts";
import {
  confirmAddress,
  getsMail,
  mailLinksTo,
  recoverKey,
  resumeSome,
  stopMail,
  subscribersOfLink,
} from "../subscribers/addresses.ts";
import { findSubscribers } from "../subscribers/find.ts";
import { acceptAsPlayer, acceptForInbox, mailInvite, playerOfInbox } from "../subscribers/invites.ts";

const contracted = resource(MAIL_ROUTES, {
  "GET /api/mail": (c) => ({ status: 200, body: { canEmail: canMail(c.env) } }),

  "POST /api/games/{id}/email/confirm": async (c, { params: { id }, body, requestId }) => {
    const seats = await findSubscribers(c.env, { kind: "game", id });
    if (seats.length === 0) await archivedGame(c, id);
    return { status: 200, body: await confirmAddress(c.env, seats, body, originOf(c), requestId) };
  },

  "POST /api/mail/confirm": async (c, { body, requestId }) => {
    const id = (await playerToConfirm(c.env.DB, body.token)) ?? refuse("bad_link");
    const players = await findSubscribers(c.env, { kind: "player", id });
    return { status: 200, body: await confirmAddress(c.env, players, body, originOf(c), requestId) };
  },

  "POST /api/games/{id}/invite/email": async (c, input) => {
    const to = { ...input.body, lang: input.body.lang ?? languageOf(c) };
    const seat = { kind: "game", id: input.params.id, ...accessOf(input) } as const;
    return { status: 202, body: await mailInvite(c.env, seat, to, input.requestId) };
  },

  "POST /api/games/{id}/invite/email/check": async ({ env }, { params: { id }, body }) => {
    const { game, address, seat } = await roomAt(env, id, RETRY).mailedInvites.find(body);
    return { status: 200, body: { game, address, seat, hasPlayer: !!(await playerOfInbox(env, address)) } };
  },

  "POST /api/games/{id}/invite/email/accept": async (
    { env },
    { params: { id }, token: key, body: { token, ...body } },
  ) => {
    const found = await roomAt(env, id, RETRY).mailedInvites.find({ token }, true);
    return {
      status: 200,
      body: await (key ? acceptAsPlayer(env, found, key, body) : acceptForInbox(env, found, body)),
    };
  },

  "GET /api/mail/unsubscribe": (c, { query }) => ({
    status: 303,
    headers: { location: unsubscribePageUrl(originOf(c), query.game, query.token) },
  }),

  "GET /api/mail/subscription": async ({ env }, { query: { token, game } }) => {
    const { hash, blocked } = (await inboxOfToken(env.DB, token)) ?? refuse("bad_link");
    const subscribed = (await subscribersOfLink(env, hash, game)).some((subscriber) => getsMail(subscriber, game));
    const more = !blocked && (await listSuspended(env.DB, hash, 1)).length > 0;
    return { status: 200, body: { blocked, subscribed, more } };
  },

  "POST /api/mail/unsubscribe": async ({ env }, { query: { token, game, scope } }) => {
    const { hash } = (await inboxOfToken(env.DB, token)) ?? refuse("bad_link");
    if (scope !== "game") await setBlocked(env.DB, hash, scope === "all");
    if (scope === "none") return { status: 200, body: { scope, more: await resumeSome(env, hash) } };
    for (const subscriber of await subscribersOfLink(env, hash, game)) await stopMail(env, subscriber, game, scope);
    return { status: 200, body: { scope, more: false } };
  },

  "DELETE /api/me/email/stopped": async ({ env }, { token, query, requestId }) => {
    const edit = { name: "email", action: "change", change: { type: "restartGames", game: query.game } } as const;
    const { view } = await playerWithKey(env, token).notifications.editChannel(token, edit, requestId);
    return { status: 200, body: view };
  },

  // It answers before it looks, so that not even the time it takes tells whether the address is known.
  "POST /api/mail/link": (c, { body: { address }, requestId }) => {
    if (!canMail(c.env)) refuse("mail_unavailable");
    c.executionCtx.waitUntil(
      mailLinksTo(c.env, address, requestId).catch((error) =>
        log("mail_failed", { refusal: "site", error: describeError(error) }),
      ),
    );
    return { status: 202, body: { minutes: LINK_MINUTES } };
  },

  "POST /api/mail/recover": async (c, { body: { token }, requestId }) => ({
    status: 200,
    body: playerLink(originOf(c), await recoverKey(c.env, token, requestId)),
  }),
});

export const mailRoutes = new Hono<AppEnv>()
  // A person who opens a cut link gets the page, which says so, and not the API's account of what is malformed.
  .get("/api/mail/unsubscribe", async (c, next) => {
    const isCut = !UnsubscribeLink.safeParse(c.req.query()).success;
    const isBrowser = c.req.header("accept")?.includes("text/html");
    return isCut && isBrowser ? c.redirect(unsubscribePageUrl(originOf(c), "", ""), 303) : next();
  })
  .route("/", contracted);
