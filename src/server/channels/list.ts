import type * as Api from "../../api/index.ts";
import type { Env } from "../env.ts";
import type { Owner } from "../owner.ts";
import type { Channel, Subscription } from "./channel.ts";
import { email } from "./email/channel.ts";
import { push } from "./push/channel.ts";
import { DEVICE_SLOTS, type DeviceSlot, type Devices, devicesView } from "./push/devices.ts";
import { webhook } from "./webhook/channel.ts";

const CHANNELS = {
  webhook,
  email,
  push,
};

type Channels = typeof CHANNELS;
export type ChannelName = keyof Channels;

export const CHANNEL_NAMES = Object.keys(CHANNELS) as ChannelName[];

export const channelNamed = (name: ChannelName): Channel => CHANNELS[name];

export type Subscriptions = { [Name in ChannelName]?: ReturnType<Channels[Name]["change"]> } & Devices;

/** Where one subscription is kept, and the name of its lane. A channel has one slot, but for a player's push. */
export type Slot = ChannelName | DeviceSlot;

const SLOTS: Slot[] = [...CHANNEL_NAMES, ...DEVICE_SLOTS];

export const slotsIn = (subscriptions: Subscriptions): Slot[] => SLOTS.filter((slot) => subscriptions[slot]);

export const nameOfSlot = (slot: Slot): ChannelName => slot.split(".")[0] as ChannelName;

export const channelIn = (slot: Slot): Channel => channelNamed(nameOfSlot(slot));

/** A request to one channel. */
export type ChannelEdit =
  | {
      [Name in ChannelName]: { name: Name; action: "change"; change: Parameters<Channels[Name]["change"]>[1] };
    }[ChannelName]
  | { name: ChannelName; action: "remove" | "test" | "enable"; device?: string };

export type ChannelViews = Api.ChannelViews & Pick<Api.SeatView, "canEmail">;

export const viewsOf = (subscriptions: Subscriptions, env: Env): ChannelViews =>
  Object.assign({}, ...CHANNEL_NAMES.map((name) => channelNamed(name).view(subscriptions[name], env)));

export const playerViewsOf = (
  subscriptions: Subscriptions,
  env: Env,
  player: string,
): ChannelViews & Pick<Api.PlayerView, "push"> => ({
  ...viewsOf(subscriptions, env),
  push: devicesView(subscriptions, player),
});

/** What goes with a player into a rematch. */
export function inherit(subscriptions: Subscriptions): Pick<Subscriptions, ChannelName> {
  const kept = (name: ChannelName, state: Subscription | undefined): Subscription | undefined => {
    const channel = channelNamed(name);
    return state && channel.inherit ? channel.inherit(state) : state;
  };
  return Object.fromEntries(CHANNEL_NAMES.map((name) => [name, kept(name, subscriptions[name])]));
}

/** Which events a player's rooms must pass on. */
export function hearingOf(subscriptions: Subscriptions): Owner["hears"] {
  const used = slotsIn(subscriptions);
  if (used.some((slot) => channelIn(slot).hearsEverything?.(subscriptions[slot]!))) return "everything";
  return used.length > 0 ? "news" : "nothing";
}
