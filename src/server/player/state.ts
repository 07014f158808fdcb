// What a player stores, and how what earlier releases stored is brought up to date.

import type { Challenge, ChallengeTerms } from "../../api/index.ts";
import type { Color } from "../../engine/index.ts";
import type { SendTask, Subscriber } from "../channels/subscriber.ts";
import { Notifier, sendTaskOfFormat2 } from "../channels/subscriber.ts";
import type { Invitee } from "../db/challenges.ts";
import { CHALLENGE_FORMAT, upgraded } from "../formats.ts";
import type { Formats, Transaction } from "../objects/base.ts";
import type { NewGame, Owner, SeatId, Standing } from "../objects/shapes.ts";
import type { Document } from "../objects/storage.ts";
import type { Avoided, Person } from "../people.ts";

/** One game that a challenge began. */
export interface Place {
  game: string;
  /** The colour and the token are the taker's. */
  color: Color;
  token: string;
  /** The taker, if they sent a key. */
  player?: string;
  /** The request that took it, which may be repeated for a day. */
  retry?: string;
  at: number;
  /** Its game is over, and it is kept only for that repeat. */
  freed?: true;
  /** A restore has freed it, until its game says that it was restored too. */
  awaited?: true;
}

export interface StoredChallenge extends ChallengeTerms {
  id: string;
  kind?: Challenge["kind"];
  invitee?: Invitee;
  name: string;
  createdAt: number;
  revision: number;
  places: Place[];
  /** How many of its games in a row the owner has let time out. */
  timeouts: number;
  /** Its owner is on vacation. */
  paused?: boolean;
  closed?: { because: NonNullable<Challenge["closedBecause"]>; at: number };
}

/** What a merged player leaves to their successor, beside their games. */
export interface Bequest extends Required<Person> {
  challenges: StoredChallenge[];
  mutedGames: string[];
}

export interface TriedChallenge {
  host: string;
  id: string;
}

export interface PlayerState {
  /** The player as their rooms keep them. */
  owner: Owner;
  /** It is null once the player is deleted. Only what late rooms must be told is then kept. */
  key: string | null;
  /** Who has taken over a deleted player's games. */
  successor?: Owner;
  /** What a merged player hands over, and until when it is kept. */
  bequests?: { list: Bequest[]; until: number };
  /** The merges into this player that are under way, and when each is given up. */
  receiving?: Record<string, number>;
  /** The request that made `key`, which may be repeated for a day. */
  replaced?: { retry: string; at: number; ended: string[] };
  name: string;
  subscriber: Subscriber;
  /** By game and colour: until when it is paused, where that falls short of the vacation. Format 2 had no colour. */
  shortPauses: Record<string, number | null>;
  challenges: StoredChallenge[];
  /** When the player was last known to be here. It is kept only while they have an open challenge. */
  seenAt?: number;
  /** The challenge that their last search for an opponent last tried, and the id which stands for that search. */
  lastFind?: { search: string; tried: TriedChallenge };
  /** The operator has barred this player from posting and taking challenges. */
  barred?: true;
  /** The seats whose rooms could not be told how the player stands. */
  unreached?: SeatId[];
  /** While a channel has a backlog: the key of the last notice from each seat, which its room may send again. */
  lastNotices?: Record<string, string>;
  /** The site's address, for links. */
  origin: string;
}

/** player/tasks.ts says what each does. */
export type PlayerTask =
  | SendTask
  | { kind: "index" }
  | { kind: "syncRooms"; seats: SeatId[] }
  | { kind: "retryRooms" }
  | { kind: "syncHistory" }
  | { kind: "handOver"; via: string[] }
  | { kind: "attachSeats"; seats: OfferedSeat[] }
  | { kind: "indexChallenge"; revision: number; challenge: Challenge; invitee?: Invitee }
  | { kind: "invite"; id: string }
  | { kind: "checkAbsence" }
  | { kind: "openRoom"; game: Omit<NewGame, "origin"> };

export type PlayerTransaction = Transaction<PlayerState, PlayerTask>;

export interface OfferedSeat {
  id: string;
  token: string;
  /** The player did not offer it, but the game before it. */
  isRematch?: true;
}

/** The seats of the player's games in progress. Format 2 kept the finished too, which only D1 has now. */
export const SEATS: Document<SeatId[]> = {
  name: "seats",
  format: 3,
  keptInMemory: true,
  upgrade: (seats: (SeatId & { finishedAt: number | null })[]) =>
    seats.flatMap(({ id, color, finishedAt }) => (finishedAt === null ? { id, color } : [])),
};

export const standingOf = ({ key, owner, successor }: PlayerState): Standing => ({
  player: owner.player,
  owner,
  ...(!key && { ended: true, successor }),
});

export const notifierOf = ({ state, outbox }: PlayerTransaction): Notifier =>
  new Notifier(state.subscriber, outbox, "channel");

/** Queues a write of the player's row in D1. */
export function reindexPlayer({ state, outbox }: PlayerTransaction): void {
  state.owner.revision++;
  outbox.add({ kind: "index" });
  outbox.hurry("index");
}

/** Changes what the rooms keep of the player, and queues the news for their games in progress. */
export function tellRooms({ state, outbox, documents }: PlayerTransaction, changes: Partial<Owner>): void {
  state.owner = { ...state.owner, ...changes, revision: state.owner.revision + 1 };
  const seats = documents.read(SEATS) ?? [];
  if (seats.length > 0) outbox.add({ kind: "syncRooms", seats });
}

type State2 = PlayerState & { muted: string[]; blocked: Avoided[] };

function upgradeState({ muted, blocked, owner, subscriber, ...rest }: State2): PlayerState {
  const avoided = blocked.map((entry) => ({ ...entry, blocked: true }));
  const upToDate = avoided.length > 0 ? { ...owner, avoided, revision: owner.revision + 1 } : owner;
  return { ...rest, owner: upToDate, subscriber: { ...subscriber, mutedGames: muted } };
}

type Task2 =
  | { kind: "mirror" | "absence" }
  | { kind: "sweep"; seats: SeatId[] }
  | { kind: "challenge"; revision: number; challenge: Challenge }
  | { kind: "open"; opening: NewGame };

function upgradeTask(task: Task2): PlayerTask {
  switch (task.kind) {
    case "mirror":
      return { kind: "index" };
    case "absence":
      return { kind: "checkAbsence" };
    case "sweep":
      return { ...task, kind: "syncRooms" };
    case "challenge":
      return { ...task, kind: "indexChallenge", challenge: upgraded(CHALLENGE_FORMAT, task.challenge, 2) };
    case "open":
      return { kind: "openRoom", game: task.opening };
  }
}

export const PLAYER_FORMATS: Formats<PlayerState, PlayerTask> = {
  state: { format: 3, upgrade: upgradeState },
  task: (lane) => ({ format: 3, upgrade: (task) => sendTaskOfFormat2(task, lane) ?? upgradeTask(task) }),
};
