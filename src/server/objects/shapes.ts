// What the objects and the Worker hand each other.
import type { Game, Json } from "../../api/index.ts";
import type { Color } from "../../engine/index.ts";
import { SECOND } from "../../game/limits.ts";
import type { Result } from "../../game/match.ts";
import type { Pairing } from "../../game/seats.ts";
import type { Person } from "../people.ts";

/** A seat's player, as its room keeps them. No answer or notification shows any of it. */
export interface Owner extends Person {
  /** It grows with each change below, so that a late copy is harmless. */
  revision: number;
  /** It follows from the key. A room checks the key against it, and derives the seat's token from it. */
  seed: string;
  /** What the player's channels want: no event, those that are news to a person, or all. */
  hears: "nothing" | "news" | "everything";
  /** The last use of the vacation switch, which each game applies once. `until` is null if it was turned off. */
  vacation?: { serial: number; until: number | null };
}

export interface SeatId {
  id: string;
  color: Color;
}

/** What a request shows to act for a seat. */
export interface SeatAccess {
  /** The seat's token, or its player's key. */
  secret: string;
  /** Someone whose key opens both seats of a game says which they mean. */
  color?: Color;
}

/** All that a room or a tournament needs to know of a player. */
export interface PlayerStatus {
  player: string;
  /** The player as they are, or last were. There is none if the site never had them. */
  owner?: Owner;
  /** They were deleted, or merged into `successor`. */
  ended?: true;
  successor?: Owner;
  /** The operator has barred them. */
  barred?: true;
  /** They have as many games in progress as a player may. */
  isFull?: boolean;
  /** How many of them are against the site's computer. */
  computerGames?: number;
}

/** All that a player needs to know of one of their seats. */
export interface SeatStatus extends SeatId {
  /** It is theirs, and its game is not over. */
  isPlayed: boolean;
  isAgainstComputer?: true;
  /** Its clock is paused only until this time, or not at all, though the vacation with this serial lasts longer. */
  shortPause?: { serial: number; until: number | null };
}

/** What began a game, and is told how it ends. `object` names its Durable Object, and a tournament's `id` is its edition. */
export interface Source {
  kind: "challenge" | "tournament";
  id: string;
  object: string;
}

/** How a game ended, as its source hears it. */
export interface Ending {
  game: string;
  /** It is null for a game that the operator took down unfinished. */
  result: Result | null;
  /** The side whose time ran out, if that ended it. */
  late?: Color;
  /** The sides that never came to the board of a quick game. */
  absent?: Color[];
  haveBothMoved: boolean;
  hasAnyMoved: boolean;
}

/** All that a room needs to begin a game with both seats filled. */
export interface NewGame extends Pairing {
  origin: string;
  owners?: Partial<Record<Color, Owner>>;
  source?: Source;
  /** Its tournament tells its players of all their games at once. */
  isUnannounced?: boolean;
}

/** The public game, already written out, since most callers only pass it on. */
export interface Snapshot {
  json: Json<Game>;
  version: number;
  finishedAt: number | null;
  /** It is finished, and no offer or rematch is about to change it. */
  settled: boolean;
  /** The game cannot take moves just now, and `json` says so. */
  unavailable?: true;
}

/** A room writes moves to the index at most this often. */
export const INDEX_INTERVAL = 2 * SECOND;
