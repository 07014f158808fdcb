import type { Color } from "../../engine/index.ts";
import type { Match } from "../../game/match.ts";
import type { ChannelJob } from "../channels/channel.ts";
import type { ChannelName } from "../channels/list.ts";
import type { Subscriber } from "../channels/notifier.ts";
import type { Lanes } from "../outbox/outbox.ts";
import type { Owner } from "../owner.ts";

/** Work that the room owes to the rest of the site. It is never given up. Each kind has its lane. */
export type Task =
  | { kind: "archive" }
  | { kind: "rematch" }
  /** Tells the game before this one that the token which it gave to `color` has been replaced. */
  | { kind: "tokenReplaced"; color: Color };

export type RoomJob = Task | ChannelJob;

/** The document `state`: all that a move reads and writes. Its messages are the document `messages`. */
export interface RoomState {
  match: Match;
  subscribers: Record<Color, Subscriber>;
  /** The players whose seats these are. */
  owners: Partial<Record<Color, Owner>>;
  lanes: Lanes<RoomJob>;
  /** The site's address, for links in what the alarm sends. */
  origin: string;
}

/** What is left of a game that the operator took down. */
export const REMOVED = "removed";

export const lanePrefix = (color: Color): string => `${color}:`;

export function channelOfLane(lane: string): { color: Color; name: ChannelName } | undefined {
  const [color, name] = lane.split(":");
  return name ? { color: color as Color, name: name as ChannelName } : undefined;
}
