// A subscriber's channels. One table of handlers serves a seat and a player alike.

import type { Hono } from "hono";
import type { WebhookCorrection } from "../../api/channels.ts";
import type { PushTarget } from "../../api/index.ts";
import {
  type CHANNEL_ROUTES,
  type ChannelRoute,
  channelRoutesOf,
  PUSH_ROUTES,
  type RouteOf,
  routeOf,
} from "../../api/routes/channels.ts";
import { guessFormat, namesTelegramChat } from "../channels/chats.ts";
import type { ChannelEdit, ChannelName } from "../channels/list.ts";
import { isAllowedDestination } from "../channels/post.ts";
import { areSubscriptionKeys, hasDevice } from "../channels/push.ts";
import { pushKeys } from "../channels/vapid.ts";
import type { SubscriberId } from "../db/mail.ts";
import type { Env } from "../env.ts";
import { isLocal } from "../env.ts";
import type { AppEnv, Context } from "../http/request.ts";
import { languageOf, originOf, refuseRequest } from "../http/request.ts";
import type { SeatInput } from "../http/resource.ts";
import { type Answer, accessOf, type Input, resource } from "../http/resource.ts";
import { playerOfKey } from "../player-key.ts";
import { refuse } from "../problem.ts";
import {
  applyBlock,
  cancelNextAddress,
  changeEmail,
  resendConfirmation,
  setAddress,
  turnOffEmail,
} from "../subscribers/addresses.ts";
import type { FoundSubscriber, SubscriberAccess, SubscriberView } from "../subscribers/find.ts";
import {
  authenticateSubscriber,
  editSubscriber,
  findSubscribers,
  isRepeat,
  readSubscriber,
} from "../subscribers/find.ts";

type Shown = { status: 200; body: SubscriberView };

/** A player's contracts take all that a seat's do, so theirs give the types. */
type ChannelHandler<Route extends ChannelRoute> = (
  c: Context,
  subscriber: SubscriberAccess,
  input: Input<RouteOf<"player", Route>>,
) => Promise<(typeof CHANNEL_ROUTES)[Route] extends { answers: object } ? Answer<RouteOf<"player", Route>> : Shown>;

const edited = async (c: Context, subscriber: SubscriberAccess, edit: ChannelEdit): Promise<Shown> => ({
  status: 200,
  body: (await editSubscriber(c.env, subscriber, edit, c.var.requestId)).view,
});

/** `input.query` leaves out an empty `device`, which must not come to mean all of them. */
const simply =
  (action: "remove" | "test" | "enable", name: ChannelName) =>
  (c: Context, subscriber: SubscriberAccess): Promise<Shown> =>
    edited(c, subscriber, { name, action, device: c.req.query("device") });

const withEmail =
  (work: (env: Env, subscriber: FoundSubscriber, request?: string) => Promise<unknown>) =>
  async ({ env, var: { requestId } }: Context, access: SubscriberAccess): Promise<Shown> => {
    const subscriber = await authenticateSubscriber(env, access);
    if (!isRepeat(subscriber, requestId)) await work(env, subscriber, requestId);
    return { status: 200, body: await readSubscriber(env, access) };
  };

const unlessBlocked =
  (action: "test" | "enable") =>
  async (c: Context, access: SubscriberAccess): Promise<Shown> => {
    const subscriber = await authenticateSubscriber(c.env, access);
    if (await applyBlock(c.env, subscriber)) refuse("address_blocked");
    // Both actions turn mail back on, and a player is then owed their waiting turns and their digest.
    const { email } = subscriber.subscriptions;
    if (access.kind === "player" && email?.confirmed && !email.enabled)
      await changeEmail(c.env, access, { type: "revive" });
    return edited(c, access, { name: "email", action });
  };

const destinationIn = (c: Context, url: string): URL =>
  isAllowedDestination(url, isLocal(c.env, originOf(c))) ? new URL(url) : refuse("bad_destination");

export function webhookEdit(c: Context, body: WebhookCorrection, keepSecret?: true): ChannelEdit {
  const { messages } = body;
  if (body.url === undefined) return { name: "webhook", action: "change", change: { messages } };
  const url = destinationIn(c, body.url);
  const { format = guessFormat(url), lang = languageOf(c), timeZone } = body;
  if (format === "telegram" && !namesTelegramChat(url)) refuseRequest("telegramUrl");
  return { name: "webhook", action: "change", change: { url: url.href, format, lang, timeZone, messages, keepSecret } };
}

async function pushTargetIn(c: Context, { endpoint, keys }: PushTarget): Promise<PushTarget> {
  const { href } = destinationIn(c, endpoint);
  if (!(await areSubscriptionKeys(keys))) refuseRequest("pushKeys");
  return { endpoint: href, keys };
}

const HANDLERS: { [Route in ChannelRoute]: ChannelHandler<Route> } = {
  "PUT /webhook": async (c, subscriber, { body, requestId }) => {
    const { subscriptions } = await editSubscriber(c.env, subscriber, webhookEdit(c, body), requestId);
    const { secret, format } = subscriptions.webhook ?? refuse("no_channel");
    return { status: 200, body: { secret, format } };
  },
  "PATCH /webhook": (c, subscriber, { body }) => edited(c, subscriber, webhookEdit(c, body, true)),
  "DELETE /webhook": simply("remove", "webhook"),
  "POST /webhook/test": simply("test", "webhook"),
  "POST /webhook/enable": simply("enable", "webhook"),

  "PUT /email": async (c, access, { body: { mode, ...body }, requestId }) => {
    const wanted = {
      ...body,
      lang: body.lang ?? languageOf(c),
      remindersOnly: mode ? mode === "reminders" : body.remindersOnly,
      ...(access.kind === "player" && { digest: mode === "digest", game: body.game }),
    };
    const answer = await setAddress(c.env, await authenticateSubscriber(c.env, access), wanted, requestId);
    return { status: answer.confirmed ? 200 : 202, body: answer };
  },
  "DELETE /email": withEmail(turnOffEmail),
  "DELETE /email/next": withEmail(cancelNextAddress),
  "POST /email/test": unlessBlocked("test"),
  "POST /email/enable": unlessBlocked("enable"),
  "POST /email/resend": withEmail(resendConfirmation),
  "POST /email/check": withEmail(applyBlock),

  "PUT /push": async (c, subscriber, { body }) => {
    const change = { ...(await pushTargetIn(c, body)), lang: body.lang ?? languageOf(c), timeZone: body.timeZone };
    return edited(c, subscriber, { name: "push", action: "change", change });
  },
  "DELETE /push": simply("remove", "push"),
  "POST /push/test": simply("test", "push"),
  "POST /push/enable": simply("enable", "push"),
};

/** The routes of one kind of subscriber. `idOf` finds the id of their object in a request. */
function routesFor(kind: SubscriberId["kind"], idOf: (input: SeatInput) => string): Hono<AppEnv> {
  const handlers = Object.entries(HANDLERS).map(([route, handle]) => [
    routeOf(kind, route as ChannelRoute),
    (c: Context, input: SeatInput) => handle(c, { kind, id: idOf(input), ...accessOf(input) }, input as never),
  ]);
  return resource<never>(channelRoutesOf(kind), Object.fromEntries(handlers));
}

/** Only its own device knows a subscription in full, so the old one stands in for the subscriber's secret. */
async function renewPush(
  c: Context,
  id: SubscriberId,
  body: PushTarget & { old: PushTarget },
): Promise<{ status: 204 }> {
  const change = { ...(await pushTargetIn(c, body)), replaces: body.old };
  const holders = (await findSubscribers(c.env, id)).filter(({ subscriptions }) => hasDevice(subscriptions, body.old));
  if (holders.length === 0) refuse("no_channel");
  for (const holder of holders) await editSubscriber(c.env, holder, { name: "push", action: "change", change });
  return { status: 204 };
}

export const channelRoutes: Hono<AppEnv>[] = [
  routesFor("game", ({ params }) => params.id),
  routesFor("player", ({ token }) => playerOfKey(token)),
  resource(PUSH_ROUTES, {
    "GET /api/push/key": async (c) => ({ status: 200, body: { key: (await pushKeys(c.env.DB)).publicKey } }),
    "POST /api/games/{id}/push/renew": (c, { params: { id }, body }) => renewPush(c, { kind: "game", id }, body),
    "POST /api/players/{id}/push/renew": (c, { params: { id }, body }) => renewPush(c, { kind: "player", id }, body),
  }),
];
