// Web Push, to a seat's one browser or to all of a player's.

import { Buffer } from "node:buffer";
import { encryptNotification } from "@block65/webcrypto-web-push";
import { fingerprintOf } from "../../api/fingerprint.ts";
import type { PlayerPushView, PushPayload, PushTarget, PushView } from "../../api/index.ts";
import { DAY, MAX_PUSH_DEVICES, SECOND } from "../../game/limits.ts";
import { waitsFor } from "../../game/summary.ts";
import { isTurnOf } from "../../game/view.ts";
import { refuse } from "../problem.ts";
import type { Channel, DeliveryResult, Sending, Subscription } from "./channel.ts";
import { healthAfterChange, healthOf } from "./channel.ts";
import type { Locale, Notification } from "./notifications.ts";
import { isTest, wordingOf } from "./notifications.ts";
import { post } from "./post.ts";
import { authorization } from "./vapid.ts";

export type Push = Subscription & PushTarget;

export const isSameTarget = (one: PushTarget | undefined, other: PushTarget): boolean =>
  one?.endpoint === other.endpoint && one.keys.auth === other.keys.auth;

export async function areSubscriptionKeys({ p256dh, auth }: Push["keys"]): Promise<boolean> {
  const point = Buffer.from(p256dh, "base64url");
  try {
    await crypto.subtle.importKey("raw", point, { name: "ECDH", namedCurve: "P-256" }, false, []);
    return point.length === 65 && Buffer.from(auth, "base64url").length === 16;
  } catch {
    return false;
  }
}

/** A new subscription, or the successor of one that its browser has rotated. */
export type PushChange = PushTarget & (Locale | { replaces: PushTarget });

/** A player's push goes to several devices. Each is a subscription of its own, in a slot of its own. */
export type DeviceSlot = `push.${number}`;
export type Devices = Partial<Record<DeviceSlot, Push>>;

export const DEVICE_SLOTS = Array.from({ length: MAX_PUSH_DEVICES }, (_, index): DeviceSlot => `push.${index}`);

const pushView = (state: Push): PushView => ({ ...healthOf(state), fingerprint: fingerprintOf(state.endpoint) });

const slotWhere = (devices: Devices, fits: (device: Push | undefined) => boolean): DeviceSlot | undefined =>
  DEVICE_SLOTS.find((slot) => fits(devices[slot]));

export const hasDevice = (devices: Devices & { push?: Push }, target: PushTarget): boolean =>
  isSameTarget(devices.push, target) || !!slotWhere(devices, (device) => isSameTarget(device, target));

/** The device with this fingerprint, or with none given, all of them. */
export const devicesNamed = (devices: Devices, fingerprint?: string): DeviceSlot[] =>
  DEVICE_SLOTS.filter((slot) => {
    const device = devices[slot];
    return device && (fingerprint === undefined || fingerprint === fingerprintOf(device.endpoint));
  });

/** The slot for a subscription, and which device must first make way for it. */
export function slotForDevice(devices: Devices, change: PushChange): { slot: DeviceSlot; evicted?: DeviceSlot } {
  const same = slotWhere(devices, (device) => device?.endpoint === change.endpoint);
  if ("replaces" in change) {
    const slot = slotWhere(devices, (device) => isSameTarget(device, change.replaces)) ?? refuse("no_channel");
    // The browser may have added its new subscription already, and must not be told twice.
    return { slot, evicted: same === slot ? undefined : same };
  }
  const slot = same ?? slotWhere(devices, (device) => !device);
  if (slot) return { slot };
  const dead = slotWhere(devices, (device) => !device?.enabled);
  return dead ? { slot: dead, evicted: dead } : refuse("too_many_devices", { count: MAX_PUSH_DEVICES });
}

export function devicesView(stored: Devices, player: string): PlayerPushView | null {
  const devices = devicesNamed(stored).map((slot) => pushView(stored[slot]!));
  const enabled = devices.filter((device) => device.enabled);
  const best = enabled.find(({ last }) => last?.ok) ?? enabled.find(({ last }) => !last) ?? enabled[0] ?? devices[0];
  return best ? { ...best, devices, renewal: `/api/players/${player}/push/renew` } : null;
}

/** Mozilla's bridge to Android takes under 2,800 bytes, of which encryption uses 103. */
const MAX_BYTES = 2690;

/** A lock screen shows about this many characters. */
const SHORT = 200;

function shorten(text: string): string {
  const characters = [...text];
  return characters.length > SHORT ? `${characters.slice(0, SHORT).join("")}…` : text;
}

interface PushOptions {
  viaPlayer?: true;
  /** How many games wait for the reader. */
  badge?: number;
}

/** The text is in it twice, so a long message may have to be cut. */
export function pushPayload(
  notification: Notification,
  locale: Locale,
  origin: string,
  { viaPlayer, badge }: PushOptions = {},
): Uint8Array {
  const { title, text, url, topic } = wordingOf(notification, locale, origin);
  const game = notification.kind === "event" ? notification.event.game : undefined;
  const turn = game && !isTest(notification) && { yourTurn: isReadersTurn(notification), version: game.version };
  const data = { game: game?.id, ...turn, viaPlayer };
  const options = { mutable: true, app_badge: badge } as const;
  function encode(body: string, declared: string): Uint8Array {
    const notification = { title, body: declared, navigate: url, tag: topic, lang: locale.lang, data, ...options };
    const payload: PushPayload = { web_push: 8030, notification, ...options, title, body, ...data };
    return new TextEncoder().encode(JSON.stringify(payload));
  }
  const short = shorten(text);
  return [encode(text, text), encode(text, short)].find(({ length }) => length <= MAX_BYTES) ?? encode(short, short);
}

const isReadersTurn = (notification: Notification): boolean =>
  notification.kind === "event" && isTurnOf(notification.event.game, notification.color);

/** An iPhone shows a push even after it has erased the service worker, so there the push itself must set the badge. */
async function badgeFor({ endpoint }: Push, { seat, countOthersWaiting }: Sending): Promise<number | undefined> {
  if (!seat || !new URL(endpoint).hostname.endsWith(".push.apple.com")) return undefined;
  const others = await countOthersWaiting?.(seat.game.id).catch(() => undefined);
  return others === undefined ? undefined : others + Number(!seat.game.result && waitsFor(seat.game, seat.color));
}

async function send(state: Push, notification: Notification, sending: Sending): Promise<DeliveryResult> {
  const { env, origin, subscriber } = sending;
  const headers = {
    authorization: await authorization(env.DB, state, origin),
    "content-encoding": "aes128gcm",
    "content-type": "application/octet-stream",
    ttl: String((14 * DAY) / SECOND),
    topic: wordingOf(notification, state, origin).topic,
    // Anything less than high waits until a dozing phone wakes.
    urgency: isTest(notification) || isReadersTurn(notification) ? "high" : "normal",
  };
  const payload = pushPayload(notification, state, origin, {
    viaPlayer: subscriber.kind === "player" || undefined,
    badge: await badgeFor(state, sending),
  });
  // Padding would make every body 4,096 bytes, which Firefox on Android refuses.
  const body = await encryptNotification({ ...state, expirationTime: null }, payload, { pad: false });
  return post(state.endpoint, headers, body, [404, 410]);
}

/** A renewal keeps the settings, and never replaces another device. */
function localeAfter(old: Push | undefined, change: PushChange): Locale {
  if (!("replaces" in change)) return change;
  return old && isSameTarget(old, change.replaces) ? old : refuse("no_channel");
}

export const push: Channel<Push, PushChange, never> = {
  change(old, change, queue) {
    const { endpoint, keys } = change;
    const { lang, timeZone } = localeAfter(old, change);
    return { ...healthAfterChange(old, isSameTarget(old, change), queue), endpoint, keys, lang, timeZone };
  },
  view: (state) => ({ push: state ? pushView(state) : null }),
  destination: ({ endpoint }) => endpoint,
  preferences: () => ({ hears: "news" }),
  send,
};
