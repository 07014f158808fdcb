import { Hono } from "hono";
import type { SeatView } from "../../../api/index.ts";
import { EMAIL_ROUTES } from "../../../api/routes/channels.ts";
import { MAIL_ROUTES, UnsubscribeLink } from "../../../api/routes/mail.ts";
import { sameSecret } from "../../../game/seats.ts";
import type { SubscriberId } from "../../db/mail.ts";
import { inboxOfToken, listSuspended, setBlocked } from "../../db/mail.ts";
import type { Env } from "../../env.ts";
import { archivedGame } from "../../http/game-cache.ts";
import { type AppEnv, type Context, languageOf, originOf } from "../../http/request.ts";
import type { SeatInput } from "../../http/resource.ts";
import { resource } from "../../http/resource.ts";
import { unsubscribePageUrl } from "../../links.ts";
import { ask } from "../../objects/call.ts";
import { refuse } from "../../problem.ts";
import { editingSeat } from "../seat-routes.ts";
import { followBlock, resumeSome } from "./blocking.ts";
import type { HeldEmail } from "./holder.ts";
import { playerEmailRoutes } from "./player-routes.ts";
import { playerEmailsTo } from "./players.ts";
import { emailOfCaller, emailOfSeat, emailsTo, readSeat } from "./seats.ts";
import type { EmailSeat } from "./state.ts";
import { confirmAddress, resendConfirmation, setAddress, turnOff } from "./subscribing.ts";
import { emailsOfLink, getsMail, stopMail } from "./unsubscribing.ts";

type SeatHandler = (c: Context, input: SeatInput) => Promise<{ status: 200; body: SeatView }>;

const showingSeat =
  (work: (held: HeldEmail) => Promise<unknown>): SeatHandler =>
  async (c, input) => {
    await work(await emailOfCaller(c, input));
    return { status: 200, body: await readSeat(c, input) };
  };

const unlessBlocked =
  (action: "test" | "enable"): SeatHandler =>
  async (c, input) => {
    if (await followBlock(await emailOfCaller(c, input))) refuse("address_blocked");
    return editingSeat({ name: "email", action })(c, input);
  };

const seatsOf = (env: Env, id: string, repeatable = true): Promise<EmailSeat[]> =>
  ask(env.ROOMS, id, (room) => room.seats(), { retry: repeatable });

/** A retry would spend subrequests that the other holders need. */
const emailsOfHolder = async (env: Env, hash: string, { kind, id }: SubscriberId): Promise<HeldEmail[]> =>
  kind === "player" ? playerEmailsTo(env, hash, [id], false) : emailsTo(env, hash, await seatsOf(env, id, false));

const contracted = resource(
  { ...EMAIL_ROUTES, ...MAIL_ROUTES },
  {
    "PUT /api/games/{id}/email": async (c, input) => {
      const wish = { ...input.body, lang: input.body.lang ?? languageOf(c) };
      const answer = await setAddress(await emailOfCaller(c, input), wish);
      return { status: answer.confirmed ? 200 : 202, body: answer };
    },
    "DELETE /api/games/{id}/email": showingSeat(turnOff),
    "POST /api/games/{id}/email/resend": showingSeat(resendConfirmation),
    "POST /api/games/{id}/email/check": showingSeat(followBlock),
    "POST /api/games/{id}/email/test": unlessBlocked("test"),
    "POST /api/games/{id}/email/enable": unlessBlocked("enable"),

    "POST /api/games/{id}/email/confirm": async (c, { params, body: { token } }) => {
      const seats = await seatsOf(c.env, params.id);
      if (seats.length === 0) await archivedGame(c, params.id);
      const seat = seats.find(({ subscriptions: { email } }) => email && sameSecret(email.confirmToken, token));
      return { status: 200, body: await confirmAddress(emailOfSeat(c.env, seat ?? refuse("bad_link")), token) };
    },

    "GET /api/mail/unsubscribe": (c, { query }) => ({
      status: 303,
      headers: { location: unsubscribePageUrl(originOf(c), query.game, query.token) },
    }),

    "GET /api/mail/subscription": async (c, { query }) => {
      const { hash, blocked } = (await inboxOfToken(c.env.DB, query.token)) ?? refuse("bad_link");
      const subscribed = (await emailsOfLink(c.env, hash, query.game)).some((held) => getsMail(held, query.game));
      const more = !blocked && (await listSuspended(c.env.DB, hash, 1)).length > 0;
      return { status: 200, headers: { "cache-control": "no-store" }, body: { blocked, subscribed, more } };
    },

    "POST /api/mail/unsubscribe": async (c, { query: { token, game, scope } }) => {
      const { hash } = (await inboxOfToken(c.env.DB, token)) ?? refuse("bad_link");
      if (scope !== "game") await setBlocked(c.env.DB, hash, scope === "all");
      if (scope === "none") {
        const more = await resumeSome(c.env, hash, (holder) => emailsOfHolder(c.env, hash, holder));
        return { status: 200, body: { scope, more } };
      }
      for (const held of await emailsOfLink(c.env, hash, game)) await stopMail(held, game, scope);
      return { status: 200, body: { scope, more: false } };
    },
  },
);

export const emailRoutes = new Hono<AppEnv>()
  // A person who opens a cut link gets the page, which says so, and not the API's account of what is malformed.
  .get("/api/mail/unsubscribe", async (c, next) => {
    const isCut = !UnsubscribeLink.safeParse(c.req.query()).success;
    const isBrowser = c.req.header("accept")?.includes("text/html");
    return isCut && isBrowser ? c.redirect(unsubscribePageUrl(originOf(c), "", ""), 303) : next();
  })
  .route("/", contracted)
  .route("/", playerEmailRoutes);
