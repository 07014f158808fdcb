import type * as Api from "../../api/index.ts";
import type { Env } from "../env.ts";
import type { Owner } from "../owner.ts";
import type { Channel, Subscription } from "./channel.ts";
import { email } from "./email/channel.ts";
import { push } from "./push/channel.ts";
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

export type Subscriptions = { [Name in ChannelName]?: ReturnType<Channels[Name]["change"]> };

/** A request to one channel. */
export type ChannelEdit =
  | {
      [Name in ChannelName]: { name: Name; action: "change"; change: Parameters<Channels[Name]["change"]>[1] };
    }[ChannelName]
  | { name: ChannelName; action: "remove" | "test" | "enable" };

export type ChannelViews = Api.ChannelViews & Pick<Api.SeatView, "canEmail">;

export const viewsOf = (subscriptions: Subscriptions, env: Env): ChannelViews =>
  Object.assign({}, ...CHANNEL_NAMES.map((name) => channelNamed(name).view(subscriptions[name], env)));

/** What goes with a player into a rematch. */
export function inherit(subscriptions: Subscriptions): Subscriptions {
  const kept = (name: ChannelName, state: Subscription | undefined): Subscription | undefined => {
    const channel = channelNamed(name);
    return state && channel.inherit ? channel.inherit(state) : state;
  };
  return Object.fromEntries(CHANNEL_NAMES.map((name) => [name, kept(name, subscriptions[name])]));
}

/** Which events a player's rooms must pass on. */
export function hearingOf(subscriptions: Subscriptions): Owner["hears"] {
  const used = CHANNEL_NAMES.filter((name) => subscriptions[name]);
  if (used.some((name) => channelNamed(name).hearsEverything?.(subscriptions[name]!))) return "everything";
  return used.length > 0 ? "news" : "nothing";
}
