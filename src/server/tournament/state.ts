// What a tournament stores. Each edition is a document of its own, so a result rewrites only its own.

import type { Tournament, TournamentTerms } from "../../api/index.ts";
import { GAMES_AT_ONCE } from "../../game/limits.ts";
import type { Clock, Result } from "../../game/match.ts";
import type { Score } from "../../tournament/standings.ts";
import type { SendTask, Subscriber } from "../channels/subscriber.ts";
import type { TournamentNotification } from "../channels/tournament-notifications.ts";
import type { Owner } from "../objects/shapes.ts";
import type { Document } from "../objects/storage.ts";
import type { Store, Transaction } from "../objects/store.ts";

/** As much of an edition as every request needs. */
export interface EditionHead {
  status: Tournament["status"];
  openedAt: number;
  /** Its own, if the tournament's has changed since it ended. */
  clock?: Clock;
  /** When a rolling edition pairs nobody more, and whether that has been acted on. */
  endsAt?: number;
  isClosed?: true;
}

export interface TournamentState {
  id: string;
  terms: Omit<TournamentTerms, "endsAt">;
  /** A hash of the terms that it was made with, which a repeat of that request must have too. */
  posted: string;
  /** There is none once they have deleted their player. */
  organiser?: Pick<Owner, "player" | "revision" | "seed">;
  /** The first is number 1. */
  editions: EditionHead[];
  subscriber: Subscriber;
  /** The seed of the organiser's key whose making turned the webhook off, until another is set. */
  webhookEndedBy?: string;
  /** What people type to join a live event. */
  code?: { text: string; until: number };
  /** When someone who waits may next be paired, with nothing else happening. */
  pairAt?: number;
  /** Whether the stored ratings are behind the results, or an earlier release left no totals to work them out from. */
  ratings?: "stale" | "uncounted";
  /** It grows with each change that the index shows. */
  revision: number;
  origin: string;
}

/** Someone who has entered an edition. */
export interface StoredEntrant {
  id: string;
  /** Their first name here. */
  name: string;
  /** Their later names, each with the first edition that has it. */
  renames?: { from: number; name: string }[];
  /** The edition in which their name was given a number, since another entrant had it. */
  numberedIn?: number;
  /** The operator has removed their name, for good. */
  isNameless?: true;
  bot?: true;
  /** There is none once they have deleted their player. After a merge, two entrants may have the same. */
  player?: string;
  /** The entrant whose player was the same as theirs, when that player was deleted. */
  sameAs?: string;
  /** The last edition that they entered, and the last that they were in once it had started. */
  edition: number;
  lastStarted?: number;
  /** The organiser has removed them, and has not allowed them back. */
  isRemoved?: true;
}

export interface Pairing {
  id: string;
  white: string;
  black: string;
  result: Result | null;
  /** It counts for nobody's points. */
  void?: true;
  /** Both players moved. */
  isRated?: boolean;
  /** Neither did. */
  isUnplayed?: true;
  /** It belongs to a rolling edition, and its room has yet to be opened. */
  isOpening?: true;
}

export interface Group {
  entrants: string[];
  /** A rolling edition's one group has those in progress, and the last that ended. */
  games: Pairing[];
  /** Its rooms have yet to be opened; or after a restore, to be opened if the backup lacks them. */
  toOpen?: "new" | "missing";
}

/** An entrant's part in a rolling edition. */
export interface Row extends Score {
  /** How many games they were given, and how many of those as White. */
  begun: number;
  whites: number;
  /** Since when they have had room for a game. */
  since: number;
  last?: { opponent: string; at: number };
}

/** What a rolling edition has added up, so that no result needs the games before it. */
export interface Totals {
  rows: Record<string, Row>;
  /** By two entrants' indexes, the lower first: how often they have met, and how often the first had White. */
  met: Record<string, [games: number, whites: number]>;
  begun: number;
  /** How many games have left the group's list for the documents `earlierGames`. */
  setAside: number;
}

export interface Edition {
  entrants: string[];
  /** Those who left after the start, and those of them whom the organiser removed. */
  left: string[];
  removed?: string[];
  /** Who is not being paired, and why. */
  resting?: Record<string, NonNullable<NonNullable<Tournament["you"]>["restsBecause"]>>;
  groups: Group[];
  /** A rolling edition has these from its start. */
  totals?: Totals;
}

export const ROSTER: Document<StoredEntrant[]> = { name: "roster", format: 4 };

export const editionAt = (number: number): Document<Edition> => ({ name: `edition ${number}`, format: 4 });

/** tournament/tasks.ts says what each does. */
export type TournamentTask =
  | SendTask
  | { kind: "index" }
  | { kind: "pair" }
  | { kind: "syncPlayers"; players: string[] }
  | { kind: "syncRooms"; edition: number; group: number }
  | { kind: "tell"; players: string[]; notification: TournamentNotification };

export type TournamentStore = Store<TournamentState, TournamentTask>;

export type TournamentTransaction = Transaction<TournamentState, TournamentTask>;

/** All that is needed to read a tournament, inside a transaction or not. */
export type Reading = Pick<TournamentTransaction, "state" | "documents">;

export const rosterOf = ({ documents }: Reading): StoredEntrant[] => documents.read(ROSTER) ?? [];

export const editionOf = ({ documents }: Reading, number: number): Edition =>
  documents.read(editionAt(number)) ?? { entrants: [], left: [], groups: [] };

/** Reads an edition, lets `change` edit it in place, and writes it back. */
export function changeEdition(tx: TournamentTransaction, number: number, change: (edition: Edition) => void): void {
  const edition = editionOf(tx, number);
  change(edition);
  tx.documents.write(editionAt(number), edition);
}

export const latestOf = ({ state }: Pick<Reading, "state">): number => state.editions.length;

export const statusOf = (reading: Pick<Reading, "state">, number = latestOf(reading)): Tournament["status"] =>
  reading.state.editions[number - 1]!.status;

/** The edition that the link leads to: the latest, unless that was cancelled while another is played. */
export const currentOf = (reading: Reading): number =>
  (statusOf(reading) === "cancelled" &&
    reading.state.editions.findLastIndex(({ status }) => status === "playing") + 1) ||
  latestOf(reading);

export const isRolling = ({ state }: Pick<Reading, "state">): boolean => state.terms.format === "rolling";

/** Whether the latest edition is a rolling one that still pairs. No earlier one does. */
export const isPairing = (reading: Pick<Reading, "state">): boolean =>
  isRolling(reading) && statusOf(reading) === "playing" && !reading.state.editions.at(-1)!.isClosed;

export const gamesAtOnce = ({ state: { terms } }: Reading): number =>
  terms.quick ? 1 : (terms.gamesAtOnce ?? GAMES_AT_ONCE.usual);

export function reindex({ state, outbox }: TournamentTransaction): void {
  state.revision++;
  outbox.add({ kind: "index" });
}

/** Someone may have become free. */
export function pairSoon(tx: TournamentTransaction): void {
  if (isPairing(tx)) tx.outbox.add({ kind: "pair" });
}
