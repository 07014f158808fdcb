import * as z from "zod";
import { MAX_PUSH_DEVICES } from "../../game/limits.ts";
import { capitalise } from "../../text/phrase.ts";
import {
  type ChannelKind,
  DeviceQuery,
  EmailAnswer,
  EmailRequest,
  PushRenewal,
  PushRequest,
  WebhookAnswer,
  WebhookRequest,
} from "../channels.ts";
import type { Contracts } from "../contract.ts";
import { SHOWS_SEAT } from "./play.ts";
import { SHOWS_PLAYER } from "./players.ts";

const SENDS = { ...SHOWS_SEAT, budget: "send" } as const;
const USES_CHANNEL = { ...SENDS, problems: ["no_channel"] } as const;
const USES_ADDRESS = { ...SENDS, problems: ["no_channel", "address_blocked"] } as const;

const SUMMARIES = { remove: "Turn off", test: "Send a test by", enable: "After a failure, turn back on" };

const named = (action: keyof typeof SUMMARIES, kind: ChannelKind): { name: string; summary: string } => ({
  name: action + capitalise(kind),
  summary: `${SUMMARIES[action]} this seat's ${kind}`,
});

const PLAYER_SENDS = { ...SHOWS_PLAYER, budget: "send" } as const;
const USES_PLAYERS_CHANNEL = { ...PLAYER_SENDS, problems: ["no_channel"] } as const;

const namedForPlayer = (action: keyof typeof SUMMARIES, kind: ChannelKind): { name: string; summary: string } => ({
  name: `${action}Player${capitalise(kind)}`,
  summary: `${SUMMARIES[action]} the player's ${kind}`,
});

/** A receiver that never answers keeps an object waiting, which has a quota too. */
const MAY_HANG = { weight: 5 } as const;

export const WEBHOOK_ROUTES = {
  "PUT /api/games/{id}/webhook": {
    ...SENDS,
    ...MAY_HANG,
    name: "setWebhook",
    summary: "Send this seat's events to a URL. A Discord, Slack, Telegram or ntfy URL is recognised",
    body: WebhookRequest,
    answers: { 200: WebhookAnswer },
    problems: ["bad_destination"],
  },
  "PATCH /api/games/{id}/webhook": {
    ...SENDS,
    ...MAY_HANG,
    name: "correctWebhook",
    summary: "Correct the webhook's URL. It keeps its secret, which is not told again",
    body: WebhookRequest,
    problems: ["bad_destination", "no_channel"],
  },
  "DELETE /api/games/{id}/webhook": { ...SHOWS_SEAT, ...named("remove", "webhook") },
  "POST /api/games/{id}/webhook/test": { ...USES_CHANNEL, ...MAY_HANG, ...named("test", "webhook") },
  "POST /api/games/{id}/webhook/enable": { ...USES_CHANNEL, ...MAY_HANG, ...named("enable", "webhook") },
  "PUT /api/me/webhook": {
    ...PLAYER_SENDS,
    ...MAY_HANG,
    name: "setPlayerWebhook",
    summary: "Send the events of all the player's games, present and future, to a URL",
    body: WebhookRequest,
    answers: { 200: WebhookAnswer },
    problems: ["bad_destination"],
  },
  "PATCH /api/me/webhook": {
    ...PLAYER_SENDS,
    ...MAY_HANG,
    name: "correctPlayerWebhook",
    summary: "Correct the URL of the player's webhook. It keeps its secret, which is not told again",
    body: WebhookRequest,
    problems: ["bad_destination", "no_channel"],
  },
  "DELETE /api/me/webhook": { ...SHOWS_PLAYER, ...namedForPlayer("remove", "webhook") },
  "POST /api/me/webhook/test": { ...USES_PLAYERS_CHANNEL, ...MAY_HANG, ...namedForPlayer("test", "webhook") },
  "POST /api/me/webhook/enable": { ...USES_PLAYERS_CHANNEL, ...MAY_HANG, ...namedForPlayer("enable", "webhook") },
} as const satisfies Contracts;

export const EMAIL_ROUTES = {
  "PUT /api/games/{id}/email": {
    ...SENDS,
    name: "setEmail",
    heavy: true,
    summary: "Get this seat's news by mail",
    body: EmailRequest,
    answers: { 200: EmailAnswer, 202: EmailAnswer },
    problems: ["mail_unavailable", "address_blocked"],
  },
  "DELETE /api/games/{id}/email": { ...SHOWS_SEAT, ...named("remove", "email") },
  "POST /api/games/{id}/email/test": { ...USES_ADDRESS, ...named("test", "email") },
  "POST /api/games/{id}/email/enable": { ...USES_ADDRESS, ...named("enable", "email") },
  "POST /api/games/{id}/email/resend": {
    ...USES_ADDRESS,
    name: "resendConfirmation",
    heavy: true,
    summary: "Send the confirmation mail again, with the same link",
  },
  "POST /api/games/{id}/email/check": {
    ...SHOWS_SEAT,
    name: "checkEmail",
    budget: "read",
    summary: "Read the seat, after finding out whether its address is blocked",
  },
} as const satisfies Contracts;

export const PUSH_ROUTES = {
  "PUT /api/games/{id}/push": {
    ...SENDS,
    name: "setPush",
    summary: "Send this seat's news to a browser's push subscription",
    body: PushRequest,
    problems: ["bad_destination"],
  },
  "POST /api/games/{id}/push/renew": {
    name: "renewPush",
    summary: "Replace a subscription that its browser has rotated. The old one stands in for the seat's token",
    budget: "link",
    body: PushRenewal,
    answers: { 204: null },
    problems: ["bad_destination", "no_channel"],
  },
  "GET /api/push/key": {
    name: "getPushKey",
    summary: "The applicationServerKey for a push subscription",
    answers: { 200: z.object({ key: z.string() }) },
  },
  "DELETE /api/games/{id}/push": { ...SHOWS_SEAT, ...named("remove", "push") },
  "POST /api/games/{id}/push/test": { ...USES_CHANNEL, ...named("test", "push") },
  "POST /api/games/{id}/push/enable": { ...USES_CHANNEL, ...named("enable", "push") },
  "PUT /api/me/push": {
    ...PLAYER_SENDS,
    name: "setPlayerPush",
    summary: `Send the news of all the player's games to one more browser, of ${MAX_PUSH_DEVICES} at most`,
    body: PushRequest,
    problems: ["bad_destination", "too_many_devices"],
  },
  "POST /api/players/{id}/push/renew": {
    name: "renewPlayerPush",
    summary: "Replace a rotated subscription, at the player's `push.renewal`. The old one stands in for the key",
    budget: "link",
    body: PushRenewal,
    answers: { 204: null },
    problems: ["bad_destination", "no_channel"],
  },
  "DELETE /api/me/push": { ...SHOWS_PLAYER, ...namedForPlayer("remove", "push"), query: DeviceQuery },
  "POST /api/me/push/test": { ...USES_PLAYERS_CHANNEL, ...namedForPlayer("test", "push"), query: DeviceQuery },
  "POST /api/me/push/enable": { ...USES_PLAYERS_CHANNEL, ...namedForPlayer("enable", "push"), query: DeviceQuery },
} as const satisfies Contracts;
