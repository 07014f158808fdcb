// What a tournament stores. Each edition is a document of its own, so a result rewrites only its own.

import type { Tournament, TournamentTerms } from "../../api/index.ts";
import type { Result } from "../../game/match.ts";
import type { Rating } from "../../tournament/ratings.ts";
import type { SendTask, Subscriber } from "../channels/subscriber.ts";
import type { TournamentNotification } from "../channels/tournament-notifications.ts";
import type { Owner } from "../objects/shapes.ts";
import type { Document } from "../objects/storage.ts";
import type { Store, Transaction } from "../objects/store.ts";

export interface TournamentState {
  id: string;
  terms: TournamentTerms;
  /** A hash of the terms that it was made with, which a repeat of that request must have too. */
  posted: string;
  /** There is none once they have deleted their player. */
  organiser?: Pick<Owner, "player" | "revision" | "seed">;
  /** The first is number 1. */
  editions: { status: Tournament["status"]; openedAt: number }[];
  subscriber: Subscriber;
  /** It grows with each change that the index shows. */
  revision: number;
  origin: string;
}

/** Someone who has played in an edition, or has entered the open one. */
export interface StoredEntrant {
  id: string;
  name: string;
  bot?: true;
  /** There is none once they have deleted their player. After a merge, two entrants may have the same. */
  player?: string;
  /** The last edition that they entered. */
  edition: number;
}

export interface Pairing {
  id: string;
  white: string;
  black: string;
  result: Result | null;
  /** Both players moved. */
  isRated?: boolean;
}

export interface Group {
  entrants: string[];
  games: Pairing[];
  /** Its rooms have yet to be opened; or after a restore, to be opened if the backup lacks them. */
  toOpen?: "new" | "missing";
}

export interface Edition {
  entrants: string[];
  /** Those who left after the start. */
  left: string[];
  groups: Group[];
}

export const ROSTER: Document<StoredEntrant[]> = { name: "roster", format: 3 };

export const RATINGS: Document<Rating[]> = { name: "ratings", format: 3 };

export const editionAt = (number: number): Document<Edition> => ({ name: `edition ${number}`, format: 3 });

/** tournament/tasks.ts says what each does. */
export type TournamentTask =
  | SendTask
  | { kind: "index" }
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

export const latestOf = ({ state }: Reading): number => state.editions.length;

export const statusOf = (reading: Reading, number = latestOf(reading)): Tournament["status"] =>
  reading.state.editions[number - 1]!.status;
