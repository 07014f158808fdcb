import { z } from "@hono/zod-openapi";
import type { SeatView } from "../../api/index.ts";
import { REQUEST_CAUSES } from "../../text/problems.ts";
import { claimConfirmation, isProof, standingOf } from "../db/addresses.ts";
import { pushKeys } from "../db/push-keys.ts";
import { canMail, isLocal } from "../env.ts";
import { isAllowedDestination } from "../notify/destination.ts";
import { areSubscriptionKeys } from "../notify/push.ts";
import { guessFormat } from "../notify/webhook.ts";
import { refuse } from "../problem.ts";
import { CHANNEL_KINDS, type ChannelRequest, refuseUntilTomorrow, sameAddress } from "../room/subscriptions.ts";
import { randomToken } from "../secrets.ts";
import { type App, define } from "./define.ts";
import { inRoom } from "./lookup.ts";
import { type Context, languageOf, originOf, refuseRequest } from "./request.ts";
import { LOCALE, Seat, Token, WebhookFormat } from "./schemas.ts";
import { readSeat } from "./seat.ts";

const Url = z.string().trim().max(2000);
const SENDS = { auth: "seat", budget: "send" } as const;

function destination(c: Context, url: string): URL {
  return isAllowedDestination(url, isLocal(c.env, originOf(c))) ? new URL(url) : refuse("bad_destination");
}

const edit = (
  c: Context,
  id: string,
  token: string,
  request: ChannelRequest,
): Promise<{ seat: SeatView; secret?: string }> => inRoom(c, id, (room) => room.editChannels(token, request));

export function channelRoutes(app: App): void {
  define(
    app,
    {
      ...SENDS,
      method: "put",
      path: "/api/games/{id}/webhook",
      name: "setWebhook",
      summary: "Send this seat's events to a URL. A Discord or Slack URL is recognised",
      body: z.strictObject({ url: Url, format: WebhookFormat.optional(), ...LOCALE }),
      answers: { 200: z.object({ secret: z.string(), format: WebhookFormat }) },
      problems: ["bad_destination"],
    },
    async (c, { id, token, body }) => {
      const url = destination(c, body.url);
      const { format = guessFormat(url), lang = languageOf(c), timeZone } = body;
      const { secret } = await edit(c, id, token, {
        type: "webhook",
        webhook: { url: url.href, format, lang, timeZone },
      });
      return c.json({ secret, format });
    },
  );

  const EmailState = z.object({
    confirmed: z.boolean(),
    proof: z
      .string()
      .optional()
      .meta({ description: "Once the address is confirmed, this skips that step in other games." }),
  });
  define(
    app,
    {
      ...SENDS,
      method: "put",
      path: "/api/games/{id}/email",
      name: "setEmail",
      summary: "Get this seat's news by mail",
      body: z.strictObject({
        address: z.string().trim().max(254).pipe(z.email()),
        proof: Token.optional(),
        remindersOnly: z.boolean().default(false),
        ...LOCALE,
      }),
      answers: { 200: EmailState, 202: EmailState },
      problems: ["mail_unavailable", "address_blocked"],
    },
    async (c, { id, token, body }) => {
      const { address, remindersOnly, lang = languageOf(c), timeZone } = body;
      const old = (await readSeat(c, id, token)).email;
      if (!canMail(c.env)) refuse("mail_unavailable");
      if ((await standingOf(c.env.DB, address)).blocked) refuse("address_blocked");
      const confirmed = !!body.proof && (await isProof(c.env.DB, address, body.proof));
      const known = !!old?.enabled && sameAddress(old.address, address);
      if (!confirmed && !known && !(await claimConfirmation(c.env.DB, address))) refuseUntilTomorrow();
      const proof = confirmed ? body.proof! : randomToken();
      const email = { address, remindersOnly, lang, timeZone, confirmed, proof };
      const state = (await edit(c, id, token, { type: "email", email })).seat.email!;
      // Whoever holds a leaked seat link can repeat this request, and must not learn the proof by it.
      return c.json(
        { confirmed: state.confirmed, ...((confirmed || !known) && { proof }) },
        state.confirmed ? 200 : 202,
      );
    },
  );

  define(
    app,
    {
      ...SENDS,
      method: "put",
      path: "/api/games/{id}/push",
      name: "setPush",
      summary: "Send this seat's news to a browser's push subscription",
      body: z.object({ endpoint: Url, keys: z.object({ p256dh: Token, auth: Token }), ...LOCALE }),
      answers: { 200: Seat },
      problems: ["bad_destination"],
    },
    async (c, { id, token, body }) => {
      const { keys, lang = languageOf(c), timeZone } = body;
      const endpoint = destination(c, body.endpoint).href;
      if (!(await areSubscriptionKeys(keys))) refuseRequest(c, REQUEST_CAUSES.pushKeys);
      return c.json((await edit(c, id, token, { type: "push", push: { endpoint, keys, lang, timeZone } })).seat);
    },
  );

  define(
    app,
    {
      method: "get",
      path: "/api/push/key",
      name: "getPushKey",
      summary: "The applicationServerKey for a push subscription",
      answers: { 200: z.object({ key: z.string() }) },
    },
    async (c) => c.json({ key: (await pushKeys(c.env.DB)).publicKey }),
  );

  const actions = [
    { type: "remove", method: "delete", suffix: "", summary: "Turn off" },
    { type: "test", method: "post", suffix: "/test", summary: "Send a test by" },
    { type: "enable", method: "post", suffix: "/enable", summary: "After a failure, turn back on" },
  ] as const;
  for (const kind of CHANNEL_KINDS) {
    for (const { type, method, suffix, summary } of actions) {
      define(
        app,
        {
          ...(type === "remove" ? { auth: "seat" } : { ...SENDS, problems: ["no_channel"] }),
          method,
          path: `/api/games/{id}/${kind}${suffix}`,
          name: type + kind[0]!.toUpperCase() + kind.slice(1),
          summary: `${summary} this seat's ${kind}`,
          answers: { 200: Seat },
        },
        async (c, { id, token }) => c.json((await edit(c, id, token, { type, kind })).seat),
      );
    }
  }
}
