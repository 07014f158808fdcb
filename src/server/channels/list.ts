// The channels, and where a subscriber keeps each.

import type * as Api from "../../api/index.ts";
import type { Env } from "../env.ts";
import type { Owner } from "../objects/shapes.ts";
import type { Channel, Subscription } from "./channel.ts";
import { email } from "./email/channel.ts";
import { DEVICE_SLOTS, type DeviceSlot, type Devices, devicesView, push } from "./push.ts";
import { webhook } from "./webhook.ts";

const CHANNELS = { webhook, email, push };

type Channels = typeof CHANNELS;
export type ChannelName = keyof Channels;

const CHANNEL_NAMES = Object.keys(CHANNELS) as ChannelName[];

export type Subscriptions = { [Name in ChannelName]?: ReturnType<Channels[Name]["change"]> } & Devices;

/** Where one subscription is kept. Each channel has one slot, except a player's push, which has one for each device. */
export type Slot = ChannelName | DeviceSlot;

const SLOTS: Slot[] = [...CHANNEL_NAMES, ...DEVICE_SLOTS];

export const slotsIn = (subscriptions: Subscriptions): Slot[] => SLOTS.filter((slot) => subscriptions[slot]);

export const nameOfSlot = (slot: Slot): ChannelName => slot.split(".")[0] as ChannelName;

export const channelIn = (slot: Slot): Channel => CHANNELS[nameOfSlot(slot)];

/** A request to one channel. */
export type ChannelEdit =
  | {
      [Name in ChannelName]: { name: Name; action: "change"; change: Parameters<Channels[Name]["change"]>[1] };
    }[ChannelName]
  | { name: ChannelName; action: "remove" | "test" | "enable"; device?: string };

type ChannelViews = Api.ChannelViews & Pick<Api.SeatView, "canEmail">;

export const channelViews = (subscriptions: Subscriptions, env: Env): ChannelViews =>
  Object.assign({}, ...CHANNEL_NAMES.map((name) => channelIn(name).view(subscriptions[name], env)));

export const playerChannelViews = (
  subscriptions: Subscriptions,
  env: Env,
  player: string,
): ChannelViews & Pick<Api.PlayerView, "push"> => ({
  ...channelViews(subscriptions, env),
  push: devicesView(subscriptions, player),
});

/** What a seat takes with it into a rematch. */
export function inherit(subscriptions: Subscriptions): Pick<Subscriptions, ChannelName> {
  function kept(name: ChannelName, state: Subscription | undefined): Subscription | undefined {
    const channel = channelIn(name);
    return state && channel.inherit ? channel.inherit(state) : state;
  }
  return Object.fromEntries(CHANNEL_NAMES.map((name) => [name, kept(name, subscriptions[name])]));
}

/** Which events a player's rooms must pass on. */
export function hearingOf(subscriptions: Subscriptions): Owner["hears"] {
  const preferences = slotsIn(subscriptions).map((slot) => channelIn(slot).preferences(subscriptions[slot]!));
  if (preferences.some(({ hears }) => hears === "everything")) return "everything";
  return preferences.length > 0 ? "news" : "nothing";
}
