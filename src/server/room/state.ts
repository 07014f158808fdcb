import type { Color } from "../../engine/index.ts";
import type { Match } from "../../game/match.ts";
import type { ChannelJob, Notice } from "../channels/channel.ts";
import type { ChannelName } from "../channels/list.ts";
import type { Subscriber } from "../channels/notifier.ts";
import type { Opening } from "../opening.ts";
import type { Lanes } from "../outbox/outbox.ts";
import type { Owner } from "../owner.ts";

/** Work that the room owes to the rest of the site. It is never given up. */
export type Task =
  | { kind: "archive" }
  | { kind: "index" }
  /** Enters the room in the index of rooms, once. */
  | { kind: "enrol" }
  | { kind: "rematch" }
  /** Tells a challenge that its game is over, and whose time ran out if that ended it. */
  | { kind: "freePlace"; late: Color | undefined }
  /** Tells a player whether they hold this seat and whether its game is over, and learns how they stand. */
  | { kind: "report"; color: Color; player: string }
  /** Passes a notice on to a player's channels, but for the destinations that the seat's own have `covered`. */
  | { kind: "forward"; color: Color; player: string; notice: Notice; covered: string[] }
  /** Tells the game before this one that the token which it gave to `color` has been replaced. */
  | { kind: "tokenReplaced"; color: Color };

export type RoomJob = Task | ChannelJob;

/** The document `state`: all that a move reads and writes. Its messages are the document `messages`. */
export interface RoomState {
  match: Match;
  subscribers: Record<Color, Subscriber>;
  /** The players whose seats these are. */
  owners: Partial<Record<Color, Owner>>;
  /** When each player's seat last did something itself. It shows that an owner of challenges is not away. */
  actedAt?: Partial<Record<Color, number>>;
  /** How the game stands with the index, once it has had a player. */
  listing?: {
    /** Grows with every change that a list shows, a new token included. */
    revision: number;
    /** When the last write was due, and whether the last change is one that cannot wait for the next. */
    due: number;
    urgent: boolean;
    /** Players whose lists show a seat as lost. */
    lost: { color: Color; player: string; at: number }[];
  };
  /** The seats that do not want their opponent's messages. */
  muting?: Partial<Record<Color, boolean>>;
  challenge?: Opening["challenge"];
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
