import type { Challenge } from "../../api/index.ts";
import type { Color } from "../../engine/index.ts";
import type { ChannelJob } from "../channels/channel.ts";
import type { Subscriber } from "../channels/notifier.ts";
import type { Opening } from "../opening.ts";
import type { Lanes } from "../outbox/outbox.ts";
import type { Owner } from "../owner.ts";
import type { StoredChallenge } from "./challenge-state.ts";

export interface SeatRef {
  id: string;
  color: Color;
}

/** An opponent. Whoever blocked them is shown only the game and the name. */
export interface Blocked {
  player: string;
  game: string;
  name: string;
}

export type HeldSeat = SeatRef & { finishedAt: number | null };

/** Work that a player owes to the rest of the site. It is never given up. */
export type Task =
  /** Brings the player's row in D1 up to date. */
  | { kind: "mirror" }
  /** Tells these seats' rooms how the player now stands. */
  | { kind: "sweep"; seats: SeatRef[] }
  /** Brings a challenge's row in D1 up to date. */
  | { kind: "challenge"; revision: number; challenge: Challenge }
  /** Closes the challenges of an owner who turns out to be away. */
  | { kind: "absence" }
  /** Begins the game for a place that was taken. */
  | { kind: "open"; opening: Opening };

export type PlayerJob = Task | ChannelJob;

/** The document `state`. The seats that the player holds are the document `seats`. */
export interface PlayerState {
  owner: Owner;
  /** Null once the player is deleted. Only what late rooms must be told is then kept. */
  key: string | null;
  /** Who has taken over a deleted player's games. */
  successor?: Owner;
  /** The request that made `key`, which may be repeated for a day. */
  replaced?: { retry: string; at: number; ended: string[] };
  name: string;
  subscriber: Subscriber;
  muted: string[];
  /** By game: until when it is paused, where that falls short of the vacation. */
  shortPauses: Record<string, number | null>;
  challenges: StoredChallenge[];
  /** When the player was last known to be here. Kept only while they have an open challenge. */
  seenAt?: number;
  /** Who may not take them. */
  blocked: Blocked[];
  /** The operator has barred this player from posting and taking challenges. */
  barred?: true;
  /** While a channel has a backlog: the key of the last notice from each seat, which its room may send again. */
  lastNotices?: Record<string, string>;
  lanes: Lanes<PlayerJob>;
  /** The site's address, for links. */
  origin: string;
}

export const CHANNEL_PREFIX = "channel:";

/** What a room is told of its seat's player. */
export const standingOf = ({ key, owner, successor }: PlayerState): Owner | null => (key ? owner : (successor ?? null));
