import { sql } from "drizzle-orm";
import { index, integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { Challenge, TournamentHead } from "../../api/index.ts";
import type { Color } from "../../engine/index.ts";
import type { Reason } from "../../game/match.ts";
import type { GameSummary } from "../../game/summary.ts";
import type { Game } from "../../game/view.ts";

/** The finished games. */
export const games = sqliteTable(
  "games",
  {
    id: text().primaryKey(),
    version: integer().notNull(),
    listed: integer({ mode: "boolean" }).notNull(),
    finishedAt: integer("finished_at").notNull(),
    white: text(),
    black: text(),
    winner: text().$type<Color>(),
    reason: text().$type<Reason>().notNull(),
    ply: integer().notNull(),
    /** The public game, whole. It is null once an operator has removed it. */
    game: text({ mode: "json" }).$type<Game>(),
    /** The format in which `game` was written. */
    format: integer().notNull().default(1),
  },
  (table) => [index("games_listed").on(table.finishedAt, table.id).where(sql`listed = 1`)],
);

/** Every room that holds a game, for backups. Its migration makes it WITHOUT ROWID, so that an entry costs one row. */
export const rooms = sqliteTable("rooms", { id: text().primaryKey() });

/** What is known of each email address, by its hash: its opt-out, its daily counts and its footers. */
export const addresses = sqliteTable("addresses", {
  hash: text().primaryKey(),
  /** Unsubscribe links carry this. */
  secret: text().notNull(),
  blocked: integer({ mode: "boolean" }).notNull().default(false),
  /** Confirmation mails asked for on `day`, counted from the epoch. */
  day: integer().notNull().default(0),
  confirmations: integer().notNull().default(0),
  /** The same count for "Mail me my link". */
  linkDay: integer("link_day").notNull().default(0),
  links: integer().notNull().default(0),
  /** The hashes of the text that is added under this inbox's replies, between spaces. */
  footers: text().notNull().default(""),
  /** This row is of one spelling of an inbox, whose own row has taken its place. */
  movedTo: text("moved_to"),
});

/** Each player's address, as hashes of its inbox and of its confirmation link. */
export const recipients = sqliteTable(
  "recipients",
  {
    player: text().primaryKey(),
    address: text().notNull(),
    confirmHash: text("confirm_hash").notNull(),
    confirmedAt: integer("confirmed_at"),
  },
  (table) => [
    index("recipients_by_address").on(table.address, table.confirmedAt),
    index("recipients_by_link").on(table.confirmHash),
  ],
);

/** Hashes of the proofs that an address's owner has confirmed. */
export const proofs = sqliteTable("proofs", { address: text().notNull(), proof: text().notNull() }, (table) => [
  primaryKey({ columns: [table.address, table.proof] }),
]);

/** The subscribers whose mail is suspended because their address is blocked, and resumes when it is allowed again. */
export const suspended = sqliteTable(
  "paused",
  { address: text().notNull(), kind: text().$type<"game" | "player">().notNull(), id: text().notNull() },
  (table) => [primaryKey({ columns: [table.address, table.kind, table.id] })],
);

/** The push keys and tokens, the day's counts, and a copy of the outages. */
export const settings = sqliteTable("settings", { name: text().primaryKey(), value: text().notNull() });

/** Every player, for backups, with the ids of those who were merged into them. */
export const players = sqliteTable("players", {
  id: text().primaryKey(),
  revision: integer().notNull(),
  formerIds: text("former_ids", { mode: "json" }).$type<string[]>(),
});

/** The players who were deleted or merged lately, in that order, since the rooms of a backup may still name them. */
export const formerPlayers = sqliteTable("former_players", {
  id: text().primaryKey(),
  endedAt: integer("ended_at").notNull(),
});

/** A query must have this as a literal, because SQLite uses a partial index only if it can see that it holds. */
export const IS_OVER = sql`outcome != 'playing'`;

/** Each seat that a player has, kept up by its room. It holds no secret. */
export const seats = sqliteTable(
  "seats",
  {
    game: text().notNull(),
    color: text().$type<Color>().notNull(),
    player: text().notNull(),
    revision: integer().notNull(),
    /** It orders a player's finished games. It stays the same while a game goes on, so a move writes no index entry. */
    sortKey: text("sort_key").notNull(),
    /** With the player's key, it gives the seat's token. */
    salt: text().notNull().default(""),
    /** The row is listed as `lost`: it once was this player's seat, and counts for nothing. */
    isFormer: integer("is_former", { mode: "boolean" }).notNull().default(false),
    /** It is null once an operator has removed the game. */
    summary: text({ mode: "json" }).$type<GameSummary>(),
    format: integer().notNull(),
    updatedAt: integer("updated_at").notNull(),
    /** When this seat last moved or made an offer. */
    actedAt: integer("acted_at"),
    /** Against whom, and as what, the game is counted in `opponents` and `totals`. Both are null while it is not. */
    opponent: text(),
    outcome: text().$type<"playing" | "won" | "drawn" | "lost" | "aborted">(),
  },
  (table) => [
    primaryKey({ columns: [table.game, table.color, table.player] }),
    index("seats_by_player").on(table.player, table.sortKey),
    index("seats_by_opponent").on(table.player, table.opponent, table.sortKey).where(IS_OVER),
    index("seats_by_outcome").on(table.player, table.outcome, table.color, table.sortKey).where(IS_OVER),
    index("seats_by_opponent_and_outcome")
      .on(table.player, table.opponent, table.outcome, table.color, table.sortKey)
      .where(IS_OVER),
  ],
);

/** The totals of a player's rows in `seats`, by opponent. One whose games have gone stays unlisted, to keep its id. */
export const opponents = sqliteTable(
  "opponents",
  {
    player: text().notNull(),
    opponent: text().notNull(),
    /** What the player calls this opponent. It is random, so that nobody can be followed from one list to another. */
    id: text().notNull(),
    /** The game between them that last began or ended, and when. */
    lastGame: text("last_game").notNull(),
    metAt: integer("met_at").notNull(),
    games: integer().notNull(),
    won: integer().notNull(),
    drawn: integer().notNull(),
    lost: integer().notNull(),
    playing: integer().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.player, table.opponent] }),
    index("opponents_by_id").on(table.player, table.id),
    index("opponents_by_time").on(table.player, table.metAt, table.id).where(sql`games > 0`),
  ],
);

/** The totals of a player's finished rows in `seats`, by colour. */
export const totals = sqliteTable(
  "totals",
  {
    player: text().notNull(),
    /** A month such as "2027-01", or "all". */
    period: text().notNull(),
    color: text().$type<Color>().notNull(),
    won: integer().notNull(),
    drawn: integer().notNull(),
    lost: integer().notNull(),
  },
  (table) => [primaryKey({ columns: [table.player, table.period, table.color] })],
);

/** Find gives a game to someone who has not seen its terms, so its clock must not run out overnight. */
export const CAN_BE_FOUND = sql`listed = 1 AND coalesce(challenge ->> '$.clock.perMove', challenge ->> '$.clock.bank') >= 86400`;

/** The index of challenges, kept up by their owners. It says whose a challenge is, and what to show. */
export const challenges = sqliteTable(
  "challenges",
  {
    id: text().primaryKey(),
    player: text().notNull(),
    revision: integer().notNull(),
    createdAt: integer("created_at").notNull(),
    open: integer({ mode: "boolean" }).notNull(),
    /** Whether it is public and open, and has a place free. */
    listed: integer({ mode: "boolean" }).notNull(),
    challenge: text({ mode: "json" }).$type<Challenge>().notNull(),
    format: integer().notNull(),
    /** Whom an invitation is for, and whether it waits in their list. */
    invitee: text(),
    delivered: integer({ mode: "boolean" }).notNull().default(false),
  },
  (table) => [
    index("challenges_listed").on(table.createdAt, table.id).where(sql`listed = 1`),
    index("challenges_to_find").on(sql`challenge ->> 'bot'`, table.createdAt).where(CAN_BE_FOUND),
    index("challenges_by_player").on(table.player, table.open),
    index("challenges_delivered").on(table.invitee).where(sql`delivered = 1`),
  ],
);

/** The latest edition of each tournament. */
export const tournaments = sqliteTable(
  "tournaments",
  {
    id: text().primaryKey(),
    revision: integer().notNull(),
    /** When it closes by itself, if it is public and open. */
    listedUntil: integer("listed_until"),
    head: text({ mode: "json" }).$type<TournamentHead>().notNull(),
    format: integer().notNull(),
    /** What people type to join a live event, and until when it works. */
    code: text(),
    codeUntil: integer("code_until"),
  },
  (table) => [
    index("tournaments_listed").on(table.listedUntil).where(sql`listed_until IS NOT NULL`),
    index("tournaments_by_code").on(table.code).where(sql`code IS NOT NULL`),
  ],
);

/** Each player who organises a tournament, or has entered one. */
export const members = sqliteTable(
  "members",
  {
    tournament: text().notNull(),
    player: text().notNull(),
    organises: integer({ mode: "boolean" }).notNull(),
    /** The last edition that they entered, or 0. */
    edition: integer().notNull(),
    /** When the last edition opened in which they had a part. */
    activeAt: integer("active_at").notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.tournament, table.player] }),
    index("members_by_player").on(table.player, table.activeAt),
  ],
);
