// The routes of channels. Each kind of subscriber has the same ones, under its own path.

import * as z from "zod";
import { ID_PATTERN } from "../../game/id.ts";
import { MAX_PUSH_DEVICES } from "../../game/limits.ts";
import {
  DeviceQuery,
  EmailAnswer,
  EmailRequest,
  MailMode,
  PushRenewal,
  PushRequest,
  WebhookAnswer,
  WebhookCorrection,
  WebhookRequest,
} from "../channels.ts";
import type { Contract, Contracts } from "../contract.ts";
import { SHOWS_SEAT } from "./play.ts";
import { SHOWS_PLAYER } from "./players.ts";

const USES_CHANNEL = { rateLimit: "send", problems: ["no_channel"] } as const;
const USES_ADDRESS = { rateLimit: "send", problems: ["no_channel", "address_blocked"] } as const;

/** A receiver that never answers keeps an object waiting, which has a quota too. */
const MAY_HANG = { rateLimit: "send", weight: 5 } as const;

/** In a name or a summary, `%` stands for the subscriber. Unless a route says otherwise, it answers with them. */
export const CHANNEL_ROUTES = {
  "PUT /webhook": {
    ...MAY_HANG,
    name: "set%Webhook",
    summary: "Send % events to a URL. A Discord, Slack, Telegram or ntfy URL is recognised",
    body: WebhookRequest,
    answers: { 200: WebhookAnswer },
    problems: ["bad_destination", "no_channel"],
  },
  "PATCH /webhook": {
    ...MAY_HANG,
    name: "correct%Webhook",
    summary: "Correct % webhook. It keeps its secret, which is not told again. With no `url`, only `messages` changes",
    body: WebhookCorrection,
    problems: ["bad_destination", "no_channel"],
  },
  "DELETE /webhook": { name: "remove%Webhook", summary: "Turn off % webhook" },
  "POST /webhook/test": { ...USES_CHANNEL, ...MAY_HANG, name: "test%Webhook", summary: "Send a test by % webhook" },
  "POST /webhook/enable": { ...USES_CHANNEL, ...MAY_HANG, name: "enable%Webhook", summary: "Turn % webhook back on" },

  "PUT /email": {
    name: "set%Email",
    summary: "Get % news by mail",
    rateLimit: "send",
    heavy: true,
    body: EmailRequest,
    answers: { 200: EmailAnswer, 202: EmailAnswer },
    problems: ["mail_unavailable", "address_blocked"],
  },
  "DELETE /email": { name: "remove%Email", summary: "Turn off % email" },
  "DELETE /email/next": {
    name: "cancel%NextAddress",
    summary: "Forget % new address before it is confirmed. The old one stays as it is, on or off",
    problems: ["no_channel"],
  },
  "POST /email/test": { ...USES_ADDRESS, name: "test%Email", summary: "Send a test by % email" },
  "POST /email/enable": { ...USES_ADDRESS, name: "enable%Email", summary: "Turn % email back on", heavy: true },
  "POST /email/resend": {
    ...USES_ADDRESS,
    name: "resend%Confirmation",
    summary: "Send % confirmation mail again, with the same link",
    heavy: true,
  },
  "POST /email/check": { name: "check%Email", summary: "Find out whether % address is blocked", rateLimit: "read" },

  "PUT /push": {
    name: "set%Push",
    summary: "Send % news to a browser's push subscription",
    rateLimit: "send",
    body: PushRequest,
    problems: ["bad_destination"],
  },
  "DELETE /push": { name: "remove%Push", summary: "Turn off % push" },
  "POST /push/test": { ...USES_CHANNEL, name: "test%Push", summary: "Send a test by % push" },
  "POST /push/enable": { ...USES_CHANNEL, name: "enable%Push", summary: "Turn % push back on" },
} as const satisfies Record<string, Partial<Contract>>;

export type ChannelRoute = keyof typeof CHANNEL_ROUTES;

/** `own` has what differs in a kind's routes. */
const SUBSCRIBERS = {
  game: { path: "/api/games/{id}", name: "", whose: "this seat's", shows: SHOWS_SEAT, own: {} },
  player: {
    path: "/api/me",
    name: "Player",
    whose: "the player's",
    shows: SHOWS_PLAYER,
    own: {
      "PUT /email": {
        body: EmailRequest.extend({
          mode: MailMode.optional().meta({ description: "By default, from `remindersOnly`." }),
          game: z.string().regex(ID_PATTERN).optional().meta({ description: "The game to which confirming leads." }),
        }),
      },
      "PUT /push": {
        summary: `Send the player's news to one more browser, of ${MAX_PUSH_DEVICES} at most`,
        problems: ["bad_destination", "too_many_devices"],
      },
      "DELETE /push": { query: DeviceQuery },
      "POST /push/test": { query: DeviceQuery },
      "POST /push/enable": { query: DeviceQuery },
    },
  },
} as const;

type Subscribers = typeof SUBSCRIBERS;
type Kind = keyof Subscribers;

export type RouteOf<K extends Kind, Route> = Route extends `${infer Method} ${infer Path}`
  ? `${Method} ${Subscribers[K]["path"]}${Path}`
  : never;

type Overlay<Under, Over> = Omit<Under, keyof Over> & Over;

type RoutesOf<K extends Kind> = {
  [Route in ChannelRoute as RouteOf<K, Route>]: Overlay<
    Overlay<Subscribers[K]["shows"], (typeof CHANNEL_ROUTES)[Route]>,
    Subscribers[K]["own"] extends Record<Route, infer Own> ? Own : unknown
  >;
};

export const routeOf = (kind: Kind, route: ChannelRoute): string => route.replace(" ", ` ${SUBSCRIBERS[kind].path}`);

export function channelRoutesOf<K extends Kind>(kind: K): RoutesOf<K> {
  const { name, whose, shows } = SUBSCRIBERS[kind];
  const own: Record<string, Partial<Contract>> = SUBSCRIBERS[kind].own;
  const routes = Object.entries(CHANNEL_ROUTES).map(([route, common]) => {
    const words = { name: common.name.replace("%", name), summary: common.summary.replace("%", whose) };
    return [routeOf(kind, route as ChannelRoute), { ...shows, ...common, ...words, ...own[route] }];
  });
  return Object.fromEntries(routes);
}

const RENEWS_PUSH = {
  rateLimit: "link",
  body: PushRenewal,
  answers: { 204: null },
  problems: ["bad_destination", "no_channel"],
} as const;

/** These need no subscriber's secret. */
export const PUSH_ROUTES = {
  "GET /api/push/key": {
    name: "getPushKey",
    summary: "The applicationServerKey for a push subscription",
    answers: { 200: z.object({ key: z.string() }) },
  },
  "POST /api/games/{id}/push/renew": {
    ...RENEWS_PUSH,
    name: "renewPush",
    summary: "Replace a subscription that its browser has rotated. The old one stands in for the seat's token",
  },
  "POST /api/players/{id}/push/renew": {
    ...RENEWS_PUSH,
    name: "renewPlayerPush",
    summary: "Replace a rotated subscription, at the player's `push.renewal`. The old one stands in for the key",
  },
} as const satisfies Contracts;
