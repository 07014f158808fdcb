// The index of tournaments, and of the players who have a part in each. The tournaments keep it up.

import { and, desc, eq, gt, inArray, lt, sql } from "drizzle-orm";
import { drizzle } from "drizzle-orm/d1";
import type { Game, TournamentHead } from "../../api/index.ts";
import { TOURNAMENT_FORMAT, upgraded } from "../formats.ts";
import { members, tournaments } from "./schema.ts";

const HEAD = { head: tournaments.head, format: tournaments.format };

const headIn = (row: { head: TournamentHead; format: number }): TournamentHead =>
  upgraded(TOURNAMENT_FORMAT, row.head, row.format);

/** A repeat or a late older copy changes nothing. */
export async function saveTournament(
  database: D1Database,
  revision: number,
  head: TournamentHead,
  code?: { text: string; until: number },
): Promise<void> {
  const listedUntil = head.public && head.closesAt ? Date.parse(head.closesAt) : null;
  const changing = {
    revision,
    listedUntil,
    head,
    format: TOURNAMENT_FORMAT.format,
    code: code?.text ?? null,
    codeUntil: code?.until ?? null,
  };
  await drizzle(database)
    .insert(tournaments)
    .values({ id: head.id, ...changing })
    .onConflictDoUpdate({ target: tournaments.id, set: changing, setWhere: lt(tournaments.revision, revision) });
}

export async function removeTournament(database: D1Database, id: string): Promise<void> {
  const db = drizzle(database);
  await db.batch([
    db.delete(tournaments).where(eq(tournaments.id, id)),
    db.delete(members).where(eq(members.tournament, id)),
  ]);
}

export async function findTournament(database: D1Database, id: string): Promise<TournamentHead | undefined> {
  const row = await drizzle(database).select(HEAD).from(tournaments).where(eq(tournaments.id, id)).get();
  return row && headIn(row);
}

/** Two live codes are the same about once in a billion pairs, and the later then counts. */
export async function findByCode(database: D1Database, code: string): Promise<TournamentHead | undefined> {
  const row = await drizzle(database)
    .select(HEAD)
    .from(tournaments)
    .where(and(eq(tournaments.code, code), gt(tournaments.codeUntil, Date.now())))
    .orderBy(desc(tournaments.codeUntil))
    .get();
  return row && headIn(row);
}

/** The present names of the tournaments that these games were part of, by id. */
export async function tournamentNamesOf(
  database: D1Database,
  games: Pick<Game, "tournament">[],
): Promise<Record<string, string> | undefined> {
  const ids = [...new Set(games.flatMap(({ tournament }) => tournament?.id ?? []))];
  if (ids.length === 0) return undefined;
  const rows = await drizzle(database)
    .select({ id: tournaments.id, name: sql<string>`head ->> 'name'` })
    .from(tournaments)
    .where(inArray(tournaments.id, ids));
  return Object.fromEntries(rows.map(({ id, name }) => [id, name]));
}

const LISTED = 5;

/** The newest of the public ones that are open. */
export async function listTournaments(database: D1Database): Promise<TournamentHead[]> {
  const rows = await drizzle(database)
    .select(HEAD)
    .from(tournaments)
    .where(sql`${tournaments.listedUntil} IS NOT NULL`)
    .orderBy(desc(tournaments.listedUntil))
    .limit(LISTED);
  return rows.map(headIn);
}

export type Member = Omit<typeof members.$inferSelect, "tournament">;

/** Makes `rows` all that the index has of these players in one tournament. */
export async function saveMembers(
  database: D1Database,
  tournament: string,
  players: string[],
  rows: Member[],
): Promise<void> {
  const db = drizzle(database);
  // The ids travel as one parameter, since a query may have only 100.
  const isAmong = inArray(members.player, sql`(SELECT value FROM json_each(${JSON.stringify(players)}))`);
  await db.batch([
    db.delete(members).where(and(eq(members.tournament, tournament), isAmong)),
    ...rows.map((row) => db.insert(members).values({ ...row, tournament })),
  ]);
}

export type Membership = Pick<Member, "organises" | "edition"> & { head: TournamentHead };

/** A player's tournaments, those in which they last entered or opened an edition first. */
export async function membershipsOf(database: D1Database, player: string, limit: number): Promise<Membership[]> {
  const rows = await drizzle(database)
    .select({ ...HEAD, organises: members.organises, edition: members.edition })
    .from(members)
    .innerJoin(tournaments, eq(tournaments.id, members.tournament))
    .where(eq(members.player, player))
    .orderBy(desc(members.activeAt))
    .limit(limit);
  return rows.map(({ organises, edition, ...row }) => ({ organises, edition, head: headIn(row) }));
}

export const organisersOf = (database: D1Database, ids: string[]): Promise<{ tournament: string; player: string }[]> =>
  drizzle(database)
    .select({ tournament: members.tournament, player: members.player })
    .from(members)
    .where(and(inArray(members.tournament, ids), members.organises));
