// Everything that a browser keeps, and the one place where an older entry is brought up to date.
import type { ExploredView } from "../../api/explored.ts";
import type { Game } from "../../api/index.ts";
import type { Level } from "../../computer/index.ts";
import type { Color } from "../../engine/index.ts";
import type { LineChange } from "../../game/lines.ts";
import type { GameSummary } from "../../game/summary.ts";

/** A game that is played on this device alone. */
export interface LocalGame {
  moves: string[];
  /** The day of its first move, as a record writes it. */
  date?: string;
}

/** The game against the computer. */
export interface Practice extends LocalGame {
  color: Color;
  level: Level;
  /** The levels chosen before this one, each with the number of moves made when it was left. */
  earlier?: { level: Level; until: number }[];
}

export interface TwoPlayers extends LocalGame {
  /** The board turns to the side to move. */
  turning?: boolean;
}

export interface KnownAddress {
  address: string;
  /** It spares the confirmation mail, once the address has been confirmed. */
  proof: string;
}

/** A request that may have been carried out, though no answer came. */
export interface Attempt {
  key: string;
  body?: unknown;
}

/** A move that the server has not confirmed, with what goes with it. It belongs to one turn. */
export interface UnsentMove {
  move: string;
  ply: number;
  takebacks: number;
  message: string;
  offerDraw?: boolean;
}

export interface KeptKey {
  key: string;
  /** When the cookie that restores it was last set. */
  cookieAt: number;
}

export interface KnownGame {
  game: GameSummary;
  color: Color;
  /** The seat's link was replaced elsewhere. */
  lost: boolean;
  /** Whether the player's list has it. */
  listed?: boolean;
  seenAt: number;
  /** Only if the browser would not save the seat. */
  token?: string;
}

export interface KnownList {
  /** The player whose list it is. */
  key?: string;
  games: KnownGame[];
  readAt?: number;
  /** The cursor of the page after those read. */
  next?: string | null;
  /** The saved seats' games that the site does not have. A restore may bring them back. */
  gone?: string[];
}

/** A seat's explored lines. */
export interface KeptLines {
  /** Of the seat's token, since the lines go with the link. */
  tokenEnd: string;
  saved: ExploredView;
  /** Their lines run from the game's start, so they hold wherever the game has got to. */
  unsaved: LineChange[];
}

export interface Shapes {
  list: KnownList;
  player: KeptKey;
  /** Why this browser has lost its player, and makes no other by itself. */
  ended: "refused" | "deleted";
  /** Kept until the browser has another, since the refusal may be an empty site's, before a restore. */
  refusedKey: string;
  /** A key whose replacement was asked for, though no answer came. */
  replacing: string;
  /** The cookie was asked for and held no key. It can come to hold one only when `player` does. */
  cookieless: boolean;
  /** Whether the player had a channel when last seen, and the end of their key at the time. */
  notified: { on: boolean; keyEnd: string };
  lang: string;
  name: string;
  /** Whether a move waits to be confirmed. */
  confirm: boolean;
  email: KnownAddress;
  practice: Practice;
  two: TwoPlayers;
  /** The address of the last game that this tab showed to one of its players, or to someone invited. */
  lastGame: string;
  /** A name that was typed and not yet sent, and the player's name at the time. */
  nameDraft: { typed: string; known: string };
  /** The indexes of those solved. */
  puzzles: number[];
  [seatByGameAndColor: `seat.${string}.${Color}`]: { token: string };
  /** The seat's token when it was taken in, or found not to be free, so that it is offered once. */
  [settledByGameAndColor: `settled.${string}.${Color}`]: string;
  [exploredByGameAndColor: `explored.${string}`]: KeptLines;
  /** Which of a game's two seats this tab holds. */
  [sideByGame: `side.${string}`]: Color;
  /** The first release's copy of a game that ended long ago. */
  [overByGame: `over.${string}`]: Game;
  /** The game's rematch was taken up once, so a seat forgotten there stays forgotten. */
  [followedByGame: `followed.${string}`]: boolean;
  /** When the newest message that was read here was sent. */
  [readByGame: `read.${string}`]: string;
  [unsentByGame: `unsent.${string}`]: UnsentMove;
  [attemptByPath: `attempt.${string}`]: Attempt;
}

export type Key = keyof Shapes;

type KindOf<Name> = Name extends `${infer Kind}.${string}` ? Kind : Name;
export type Kind = KindOf<Key>;

export interface Rules {
  /** Whether a value has today's shape. One that has not counts as missing. */
  fits(value: unknown): boolean;
  /** The first step turns format 1 into 2, and so on. A shape that changes gains a step, and must be an object. */
  upgrades?: ((older: unknown) => unknown)[];
  /** Each tab has its own. */
  perTab?: boolean;
}

const isText = (value: unknown): boolean => typeof value === "string";
const isBoolean = (value: unknown): boolean => typeof value === "boolean";
const has =
  (field: string, fits: Rules["fits"]): Rules["fits"] =>
  (value) =>
    fits(Object(value)[field]);

export const KINDS: Record<Kind, Rules> = {
  player: { fits: has("key", isText) },
  ended: { fits: isText },
  refusedKey: { fits: isText },
  replacing: { fits: isText },
  list: { fits: has("games", Array.isArray) },
  cookieless: { fits: isBoolean },
  notified: { fits: has("on", isBoolean) },
  lang: { fits: isText },
  name: { fits: isText },
  confirm: { fits: isBoolean },
  email: { fits: has("address", isText) },
  practice: { fits: has("moves", Array.isArray) },
  two: { fits: has("moves", Array.isArray) },
  lastGame: { fits: isText, perTab: true },
  nameDraft: { fits: has("typed", isText), perTab: true },
  puzzles: { fits: Array.isArray },
  seat: { fits: has("token", isText) },
  explored: { fits: has("unsaved", Array.isArray) },
  settled: { fits: isText },
  side: { fits: isText, perTab: true },
  over: { fits: has("id", isText) },
  followed: { fits: isBoolean },
  read: { fits: isText },
  unsent: { fits: has("move", isText) },
  attempt: { fits: has("key", isText) },
};

const isObject = (value: unknown): value is Record<string, unknown> => value?.constructor === Object;

export const currentFormat = ({ upgrades = [] }: Rules): number => upgrades.length + 1;

/** An entry that names no format is of the first. */
export const formatOf = (entry: unknown): number => (isObject(entry) && Number(entry.format)) || 1;

/** The format stands beside an object's own fields, where a tab of an earlier release overlooks it. */
export const toEntry = (rules: Rules, value: unknown): unknown =>
  isObject(value) ? { ...value, format: currentFormat(rules) } : value;

/** Gives nothing for an entry that is damaged, or that a later release wrote. */
export function fromEntry(rules: Rules, entry: unknown): unknown {
  const format = formatOf(entry);
  if (entry === null || format > currentFormat(rules)) return undefined;
  const written = isObject(entry) ? withoutFormat(entry) : entry;
  const value = (rules.upgrades ?? []).slice(format - 1).reduce<unknown>((older, upgrade) => upgrade(older), written);
  return rules.fits(value) ? value : undefined;
}

const withoutFormat = ({ format: _, ...fields }: Record<string, unknown>): object => fields;
