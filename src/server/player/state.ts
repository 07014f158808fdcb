// What a player stores.

import type { Challenge, ChallengeTerms } from "../../api/index.ts";
import type { Progress } from "../../api/player.ts";
import type { Color } from "../../engine/index.ts";
import { SECOND } from "../../game/limits.ts";
import type { IdempotentRequest } from "../../game/match.ts";
import { Notifier, type SendTask, type Subscriber } from "../channels/subscriber.ts";
import type { Invitee } from "../db/challenges.ts";
import type { NewGame, Owner, PlayerStatus, SeatId, SeatStatus } from "../objects/shapes.ts";
import type { Document } from "../objects/storage.ts";
import type { Edit, Store, Transaction } from "../objects/store.ts";
import type { Person } from "../people.ts";

/** One game that a challenge began. */
export interface ChallengeGame {
  game: string;
  /** The colour and the token are the taker's. */
  color: Color;
  token: string;
  /** The taker, if they sent a key. */
  player?: string;
  /** The request that began it, which may be repeated for a day. */
  request?: Partial<IdempotentRequest>;
  at: number;
  /** It no longer counts against the challenge's limit, and is kept only for that repeat. */
  freed?: true;
  /** A restore has freed it, until its room says that it was restored too. */
  awaited?: true;
}

export interface StoredChallenge extends ChallengeTerms {
  id: string;
  kind?: Challenge["kind"];
  invitee?: Invitee;
  name: string;
  /** A hash of the body that it was posted with, which a repeat of that request must have too. */
  posted?: string;
  createdAt: number;
  revision: number;
  games: ChallengeGame[];
  /** How many of its games in a row the owner has let time out. */
  timeouts: number;
  /** Its owner is on vacation. */
  paused?: boolean;
  closed?: { because: NonNullable<Challenge["closedBecause"]>; at: number };
}

/** What a merged player passes on to their successor, beside their games. */
export interface Transfer extends Person {
  name: string;
  vacationUntil: number;
  challenges: StoredChallenge[];
  silencedGames: string[];
  progress?: Progress;
}

export interface TriedChallenge {
  host: string;
  id: string;
}

export interface PlayerState {
  /** The player as their rooms keep them. */
  owner: Owner;
  /** It is null once the player has ended. Only what late rooms must be told is then kept. */
  key: string | null;
  /** The player into whom this one was merged. */
  successor?: Owner;
  /** What this player has passed on to their successor, and until when a copy is kept. */
  transfers?: { list: Transfer[]; until: number };
  /** The request that made `key`, which may be repeated for a day, and the channels that it turned off. */
  replaced?: { request: string; at: number; ended: string[] };
  name: string;
  subscriber: Subscriber;
  /** By game and colour: until when it is paused, where that falls short of the vacation. */
  shortPauses: Record<string, number | null>;
  challenges: StoredChallenge[];
  /** When the player was last known to be here. It is kept only while they have an open challenge. */
  seenAt?: number;
  /** The challenge that their last search for an opponent last tried, and the id which stands for that search. */
  lastFind?: { search: string; tried: TriedChallenge };
  /** The operator has barred this player from posting and taking challenges. */
  barred?: true;
  /** The seats whose rooms have yet to hear of the player's last change. */
  unsynced?: SeatId[];
  /** When the latest sweep over those rooms was due. */
  sweepDue?: number;
  /** While a channel has a backlog: the id of the last notification from each seat, which its room may send again. */
  lastReceived?: Record<string, string>;
  /** The site's address, for links. */
  origin: string;
  /** The last invitation from each person, by which the home page can tell that one was withdrawn. */
  invited?: { id: string; player: string; at: number }[];
}

/** player/tasks.ts says what each does. */
export type PlayerTask =
  | SendTask
  | { kind: "index" }
  | { kind: "syncRooms" }
  | { kind: "syncTournaments" }
  | { kind: "wakeSeasons" }
  | { kind: "retire" }
  | { kind: "attachSeats"; seats: OfferedSeat[] }
  | { kind: "indexChallenge"; revision: number; challenge: Challenge; invitee?: Invitee }
  | { kind: "invite"; id: string }
  | { kind: "checkAbsence" }
  | { kind: "startGame"; game: Omit<NewGame, "origin"> };

export type PlayerStore = Store<PlayerState, PlayerTask>;
export type PlayerTransaction = Transaction<PlayerState, PlayerTask>;
export type PlayerEdit = Edit<PlayerState, PlayerTask>;

export interface OfferedSeat {
  id: string;
  token: string;
  /** The player did not offer it, but the game before it. */
  isRematch?: true;
}

export type PlayedSeat = Pick<SeatStatus, "id" | "color" | "isAgainstComputer">;

/** The seats of the player's games in progress. Only D1 has the finished ones. */
export const SEATS: Document<PlayedSeat[]> = {
  name: "seats",
  format: 3,
  keptInMemory: true,
  upgrade: (seats: (SeatId & { finishedAt: number | null })[]) =>
    seats.flatMap(({ id, color, finishedAt }) => (finishedAt === null ? { id, color } : [])),
};

export const seatsOf = ({ documents }: Pick<PlayerStore, "documents">): PlayedSeat[] => documents.read(SEATS) ?? [];

export const statusOf = ({ key, owner, successor, barred }: PlayerState): PlayerStatus => ({
  player: owner.player,
  owner,
  barred,
  ...(!key && { ended: true, successor }),
});

export const notifierOf = ({ state, outbox }: PlayerTransaction): Notifier =>
  new Notifier(state.subscriber, outbox, "channel");

/** Queues a task that does the same whenever it runs, and tries it at once if it has been failing. */
export function queueNow(
  { outbox }: PlayerTransaction,
  kind: "index" | "retire" | "syncTournaments" | "wakeSeasons",
): void {
  outbox.add({ kind });
  outbox.retryNow(kind);
}

/** A player with more games than this sweeps over them at most once in `SWEEP_INTERVAL`, for changes that can wait. */
const FEW_GAMES = 10;
export const SWEEP_INTERVAL = 10 * SECOND;

/**
 * Changes what the rooms keep of the player, and queues a sweep over their games in progress. It takes the place of any
 * that is queued or under way, so a run of changes shares one.
 */
export function syncRooms(tx: PlayerTransaction, changes: Partial<Owner>, { canWait = false } = {}): void {
  const { state, outbox } = tx;
  state.owner = { ...state.owner, ...changes, revision: state.owner.revision + 1 };
  const seats = seatsOf(tx);
  if (seats.length === 0) return;
  const [now, last] = [Date.now(), state.sweepDue ?? 0];
  const nextTurn = last > now ? last : Math.max(now, last + SWEEP_INTERVAL);
  state.sweepDue = canWait && seats.length > FEW_GAMES ? nextTurn : now;
  state.unsynced = seats;
  outbox.clear("syncRooms");
  outbox.add({ kind: "syncRooms" }, { delay: state.sweepDue - now });
}
