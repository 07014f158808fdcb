// Everything that a browser keeps, and how an entry is written.
import type { ExploredView } from "../../api/explored.ts";
import type { ChannelKind, Game, Score } from "../../api/index.ts";
import type { Level, MoveReview } from "../../computer/index.ts";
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
  /** What else a request must share with it to be a repeat. */
  occasion?: string;
}

/** A message that is being written, or is on its way. */
export interface MessageDraft {
  text: string;
  /** The server takes one message with this id, by whichever way and from whichever tab it comes. */
  id: string;
  /** How many messages the seat had sent before. */
  after: number;
}

/** A move that the server has not confirmed, with what goes with it. It belongs to one turn. */
export interface UnsentMove {
  move: string;
  ply: number;
  takebacks: number;
  message: string;
  messageId?: string;
  offerDraw?: boolean;
}

export interface HeldKey {
  key: string;
  /** When the cookie that restores it was last set. */
  cookieAt: number;
  /** Whether the player had a channel when last seen, so that a game's page need not ask. */
  notified?: boolean;
}

/** Who this browser is. identity.ts says how it changes. */
export type Identity =
  /** Nothing is stored. The cookie may still hold a key, since a browser can erase storage by itself. */
  | { status: "unknown" }
  /** The cookie holds no key either, so a game's page need not ask for it. */
  | { status: "none" }
  | ({ status: "player" } & HeldKey)
  /** A new key was asked for, and no answer has come. The old one may have ended already. */
  | ({ status: "replacing" } & HeldKey)
  /** The key was replaced or deleted elsewhere. It is kept, since the site may only be waiting for a restore. */
  | { status: "refused"; refusedKey?: string }
  | { status: "deleted" };

/** A link to one seat that this browser has opened. */
export interface StoredPass {
  token: string;
  /** The seat has no player, as far as is known; or is some player's; or the link opens nothing any more. */
  status: "free" | "owned" | "ended";
  /** The seat's name in its game. */
  name?: string;
  openedAt: number;
  isOver?: true;
}

export interface KnownGame {
  game: GameSummary;
  color: Color;
  /** The seat is listed, but is no longer the player's. */
  lost: boolean;
  /** The other person, and the score against them in the other games. Both are null if their seat has no player. */
  opponentId?: string | null;
  score?: Score | null;
  isOpponentBlocked?: boolean;
  /** How many messages the player has not read. */
  unread?: number;
  /** The name under which the seat knows an opponent whom it has muted. */
  mutedAs?: string;
  seenAt: number;
}

export interface KnownList {
  /** The player whose list it is. */
  key?: string;
  games: KnownGame[];
  readAt?: number;
  /** When its games in progress alone were last read. */
  partReadAt?: number;
  /** The player has muted someone, so a game's page must know its seat before it shows a name. */
  mutes?: boolean;
  channelsOff?: ChannelKind[];
  tournamentNames?: Record<string, string>;
  /** The cursor of the page after those read. */
  next?: string | null;
}

/** A seat's explored lines. */
export interface KeptLines {
  saved: ExploredView;
  /** Their lines run from the game's start, so they hold wherever the game has got to. */
  unsaved: LineChange[];
}

/** A game's note, while the server does not have it. */
export interface NoteDraft {
  text: string;
  /** That of the note which it was begun from. */
  revision: number;
  /** The last text that was sent, which the server may have taken without an answer. */
  sent?: string;
}

/** A game with the comments and variations that were added to it in one sitting. */
export interface AnnotatedGame {
  record: string;
  at: number;
}

export interface Tap {
  x: number;
  y: number;
  at: number;
}

/** How a page of lists stood when it was left. */
export interface Place {
  address: string;
  scroll: number;
  lists: Record<string, unknown>;
}

/** What earlier releases kept. upgrade.ts folds these into the keys of today. */
interface OldShapes {
  ended: "refused" | "deleted";
  refusedKey: string;
  replacing: string;
  cookieless: boolean;
  notified: { on: boolean; keyEnd: string };
  list: Omit<KnownList, "games"> & { games: (KnownGame & { listed?: boolean })[]; gone?: string[] };
  [seatByGameAndColor: `seat.${string}.${Color}`]: { token: string; offered?: boolean };
  [followedByGame: `followed.${string}`]: boolean;
  [offeredTokenByGameAndColor: `settled.${string}`]: string;
  [finishedGame: `over.${string}`]: Game;
}

export interface Shapes extends OldShapes {
  games: KnownList;
  /** A key with no status is a player's. */
  player: Identity | HeldKey;
  lang: string;
  name: string;
  /** The player has been asked for their name, and may have given none. */
  nameAsked: boolean;
  /** The games that this tab has skipped, in that order. */
  skipped: string[];
  /** Whether a move waits to be confirmed. */
  confirm: boolean;
  /** How many moves were made in this browser, for as long as that decides whether hints are shown. */
  movesMade: number;
  /** Whether a move leads on to the next game that waits. */
  goesOn: boolean;
  /** The last few pages of lists that this tab has left, for Back. */
  places: Place[];
  /** The last tap on a link, so that the next page can ignore its double. */
  tap: Tap;
  /** Whether a move makes a sound. */
  sound: boolean;
  email: KnownAddress;
  practice: Practice;
  two: TwoPlayers;
  /** The address of the last game that this tab showed to one of its players, or to someone invited. */
  lastGame: string;
  /** A name that was typed and not yet sent, and the player's name at the time. */
  nameDraft: { typed: string; known: string };
  /** The analysis as it stood when its page was left, if its address did not have the last change yet. */
  analysis: { address: string; latest: string };
  /** The last review that this tab finished, for Back and a reload. `line` names the build, the start and the moves. */
  review: { line: string; reviews: MoveReview[] };
  /** The page on which someone asked for their games back, to which their link then leads. */
  returnTo: { path: string; at: number };
  /** The indexes of those solved. */
  puzzles: number[];
  /** The names of those passed. */
  lessons: string[];
  [passByGameAndColor: `pass.${string}.${Color}`]: StoredPass;
  [exploredByGameAndColor: `explored.${string}`]: KeptLines;
  /** Which of a game's two seats this tab holds. */
  [sideByGame: `side.${string}`]: Color;
  /** When the newest message that was read here was sent. */
  [readByGame: `read.${string}`]: string;
  [draftByGameAndColor: `draft.${string}`]: MessageDraft;
  /** The messages that were sent and have yet to arrive, in order. */
  [outgoingByGameAndColor: `outgoing.${string}`]: MessageDraft[];
  [noteByGameAndColor: `note.${string}`]: NoteDraft;
  [annotatedByGame: `annotated.${string}`]: AnnotatedGame[];
  /** This browser as a voter in a crowd's game, and its last vote. */
  [voteByGame: `vote.${string}`]: { voter: string; move?: string; ply?: number };
  [unsentByGame: `unsent.${string}`]: UnsentMove;
  [attemptByPath: `attempt.${string}`]: Attempt;
}

export type StorageKey = keyof Shapes;

type KindOf<Name> = Name extends `${infer Kind}.${string}` ? Kind : Name;
export type Kind = KindOf<StorageKey>;

export interface KindRules {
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
  (field: string, fits: KindRules["fits"]): KindRules["fits"] =>
  (value) =>
    fits(Object(value)[field]);

export const KINDS: Record<Kind, KindRules> = {
  player: { fits: (value) => has("key", isText)(value) || has("status", isText)(value) },
  games: { fits: has("games", Array.isArray) },
  lang: { fits: isText },
  name: { fits: isText },
  nameAsked: { fits: isBoolean },
  skipped: { fits: Array.isArray, perTab: true },
  confirm: { fits: isBoolean },
  movesMade: { fits: Number.isInteger },
  goesOn: { fits: isBoolean },
  tap: { fits: has("at", Number.isFinite), perTab: true },
  places: { fits: Array.isArray, perTab: true },
  sound: { fits: isBoolean },
  email: { fits: has("address", isText) },
  practice: { fits: has("moves", Array.isArray) },
  two: { fits: has("moves", Array.isArray) },
  lastGame: { fits: isText, perTab: true },
  nameDraft: { fits: has("typed", isText), perTab: true },
  analysis: { fits: has("latest", isText), perTab: true },
  review: { fits: has("reviews", Array.isArray), perTab: true },
  puzzles: { fits: Array.isArray },
  lessons: { fits: Array.isArray },
  pass: { fits: has("token", isText) },
  returnTo: { fits: has("path", isText) },
  explored: { fits: has("unsaved", Array.isArray) },
  side: { fits: isText, perTab: true },
  read: { fits: isText },
  draft: { fits: has("text", isText) },
  outgoing: { fits: Array.isArray },
  note: { fits: has("text", isText) },
  annotated: { fits: Array.isArray },
  vote: { fits: has("voter", isText) },
  unsent: { fits: has("move", isText) },
  attempt: { fits: has("key", isText) },

  list: { fits: has("games", Array.isArray) },
  seat: { fits: has("token", isText) },
  followed: { fits: isBoolean },
  ended: { fits: isText },
  refusedKey: { fits: isText },
  replacing: { fits: isText },
  cookieless: { fits: isBoolean },
  notified: { fits: has("on", isBoolean) },
  settled: { fits: isText },
  over: { fits: has("id", isText) },
};

const isObject = (value: unknown): value is Record<string, unknown> => value?.constructor === Object;

export const currentFormat = ({ upgrades = [] }: KindRules): number => upgrades.length + 1;

/** An entry that names no format is of the first. */
export const formatOf = (entry: unknown): number => (isObject(entry) && Number(entry.format)) || 1;

/** The format stands beside an object's own fields, where a tab of an earlier release overlooks it. */
export const toEntry = (rules: KindRules, value: unknown): unknown =>
  isObject(value) ? { ...value, format: currentFormat(rules) } : value;

/** Gives nothing for an entry that is damaged, or that a later release wrote. */
export function fromEntry(rules: KindRules, entry: unknown): unknown {
  const format = formatOf(entry);
  if (entry === null || format > currentFormat(rules)) return undefined;
  const written = isObject(entry) ? withoutFormat(entry) : entry;
  const value = (rules.upgrades ?? []).slice(format - 1).reduce<unknown>((older, upgrade) => upgrade(older), written);
  return rules.fits(value) ? value : undefined;
}

const withoutFormat = ({ format: _, ...fields }: Record<string, unknown>): object => fields;
