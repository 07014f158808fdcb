import { and, desc, eq, inArray, lt, type SQL, sql } from "drizzle-orm";
import { drizzle } from "drizzle-orm/d1";
import type { ArchivePage } from "../../api/index.ts";
import type { Game } from "../../game/view.ts";
import { GAME_FORMAT, upgraded } from "../formats.ts";
import { games } from "./schema.ts";

type Row = typeof games.$inferInsert;

/** A repeat or a late older copy changes nothing. */
async function upsert(database: D1Database, row: Row): Promise<void> {
  await drizzle(database)
    .insert(games)
    .values(row)
    .onConflictDoUpdate({ target: games.id, set: row, setWhere: lt(games.version, row.version) });
}

export const saveGame = (database: D1Database, game: Game): Promise<void> =>
  upsert(database, {
    id: game.id,
    version: game.version,
    listed: game.listed,
    finishedAt: Date.parse(game.finishedAt!),
    white: game.players.white?.name ?? null,
    black: game.players.black?.name ?? null,
    winner: game.result!.winner,
    reason: game.result!.reason,
    ply: game.ply,
    game,
    format: GAME_FORMAT.format,
  });

export const removeGame = (database: D1Database, id: string): Promise<void> =>
  upsert(database, {
    id,
    version: Number.MAX_SAFE_INTEGER,
    listed: false,
    finishedAt: Date.now(),
    white: null,
    black: null,
    winner: null,
    reason: "aborted",
    ply: 0,
    game: null,
  });

const WHOLE = { game: games.game, format: games.format };

const gameIn = ({ game, format }: { game: Game | null; format: number }): Game | null =>
  game && upgraded(GAME_FORMAT, game, format);

/** Gives null if the game was removed. */
export async function findGame(database: D1Database, id: string): Promise<Game | null | undefined> {
  const row = await drizzle(database).select(WHOLE).from(games).where(eq(games.id, id)).get();
  return row && gameIn(row);
}

/** Those of these games that the archive has, by id. */
export async function findGames(database: D1Database, ids: string[]): Promise<Map<string, Game | null>> {
  const rows = await drizzle(database)
    .select({ id: games.id, ...WHOLE })
    .from(games)
    .where(inArray(games.id, ids));
  return new Map(rows.map((row) => [row.id, gameIn(row)]));
}

function listedAfter(cursor: string | undefined): SQL | undefined {
  const [time, id] = cursor?.split("-") ?? [];
  // The condition is a literal, because SQLite uses a partial index only if it can see that the condition holds.
  return and(
    sql`${games.listed} = 1`,
    id ? sql`(${games.finishedAt}, ${games.id}) < (${Number(time)}, ${id})` : undefined,
  );
}

const NEWEST_FIRST = [desc(games.finishedAt), desc(games.id)];
const KEY = { id: games.id, finishedAt: games.finishedAt };

/** `rows` holds one more than was asked for, if there is a next page. */
function paged<Item extends { id: string; finishedAt: number }>(rows: Item[], limit: number): [Item[], string | null] {
  const last = rows.length > limit ? rows[limit - 1] : undefined;
  return [rows.slice(0, limit), last ? `${last.finishedAt}-${last.id}` : null];
}

export async function listGames(database: D1Database, limit: number, cursor?: string): Promise<ArchivePage> {
  const { white, black, winner, reason, ply } = games;
  const ending = { position: sql<string>`game ->> 'position'`, lastMove: sql<string | null>`game ->> '$.moves[#-1]'` };
  const found = await drizzle(database)
    .select({ ...KEY, white, black, winner, reason, ply, ...ending })
    .from(games)
    .where(listedAfter(cursor))
    .orderBy(...NEWEST_FIRST)
    .limit(limit + 1);
  const [rows, next] = paged(found, limit);
  return {
    games: rows.map((row) => ({
      id: row.id,
      players: { white: { name: row.white ?? "" }, black: { name: row.black ?? "" } },
      result: { winner: row.winner, reason: row.reason },
      ply: row.ply,
      position: row.position,
      lastMove: row.lastMove,
      finishedAt: new Date(row.finishedAt).toISOString(),
    })),
    next,
  };
}

/** It bounds a page's size and time. A page of the default length is never cut short. */
const EXPORT_PAGE = { plies: 6000, leastGames: 20 };

export function gamesThatFit(rows: { ply: number }[], limit: number): number {
  let plies = 0;
  let fitting = 0;
  for (const { ply } of rows) {
    plies += ply;
    if (plies <= EXPORT_PAGE.plies) fitting++;
  }
  return Math.min(Math.max(fitting, EXPORT_PAGE.leastGames), limit);
}

export async function exportGames(
  database: D1Database,
  limit: number,
  cursor?: string,
): Promise<[Game[], string | null]> {
  const found = await drizzle(database)
    // The games are read as text, so that only the games that fit are parsed.
    .select({ ...KEY, ply: games.ply, format: games.format, json: sql<string>`${games.game}` })
    .from(games)
    .where(listedAfter(cursor))
    .orderBy(...NEWEST_FIRST)
    .limit(limit + 1);
  const [rows, next] = paged(found, gamesThatFit(found, limit));
  return [rows.map(({ json, format }) => upgraded(GAME_FORMAT, JSON.parse(json), format)), next];
}
