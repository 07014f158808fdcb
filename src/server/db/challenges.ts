import { and, desc, eq, inArray, lt, type SQL, sql } from "drizzle-orm";
import { drizzle } from "drizzle-orm/d1";
import type { Challenge } from "../../api/index.ts";
import { CHALLENGE_FORMAT, upgraded } from "../formats.ts";
import { idsOf, type Person } from "../people.ts";
import { CAN_BE_FOUND, challenges, players } from "./schema.ts";

export interface IndexedChallenge {
  challenge: Challenge;
  owner: Person;
  /** Whom an invitation is for. */
  invitee: string | null;
}

/** Whom an invitation is for, and whether they have been told. */
export interface Invitee {
  player: string;
  hasIt?: true;
}

async function readChallenges(
  database: D1Database,
  where?: SQL,
  limit = -1,
  order: SQL[] = [],
): Promise<IndexedChallenge[]> {
  const { challenge, format, player, invitee } = challenges;
  const rows = await drizzle(database)
    .select({ challenge, format, player, invitee, formerIds: players.formerIds })
    .from(challenges)
    .leftJoin(players, eq(players.id, player))
    .where(where)
    .orderBy(...order)
    .limit(limit);
  return rows.map((row) => ({
    challenge: upgraded(CHALLENGE_FORMAT, row.challenge, row.format),
    owner: { player: row.player, formerIds: row.formerIds ?? undefined },
    invitee: row.invitee,
  }));
}

/** A repeat or a late older copy changes nothing. */
export async function saveChallenge(
  database: D1Database,
  player: string,
  revision: number,
  challenge: Challenge,
  invitee: Invitee | undefined,
): Promise<void> {
  const { id, status, createdAt } = challenge;
  const listed = challenge.public && status === "open";
  const open = status !== "closed";
  const delivered = open && !!invitee?.hasIt;
  const changing = { player, revision, open, listed, challenge, format: CHALLENGE_FORMAT.format, delivered };
  await drizzle(database)
    .insert(challenges)
    .values({ id, createdAt: Date.parse(createdAt), invitee: invitee?.player, ...changing })
    .onConflictDoUpdate({ target: challenges.id, set: changing, setWhere: lt(challenges.revision, revision) });
}

export async function eraseChallengeName(database: D1Database, id: string): Promise<void> {
  const challenge = sql`json_set(${challenges.challenge}, '$.name', '')`;
  await drizzle(database).update(challenges).set({ challenge }).where(eq(challenges.id, id));
}

/** Gives a player's challenges to their successor, or with none closes them and takes their name out. */
export async function passOnChallenges(
  database: D1Database,
  player: string,
  successor: string | undefined,
): Promise<void> {
  const because = sql`coalesce(${challenges.challenge} ->> 'closedBecause', 'owner')`;
  const challenge = sql`json_set(${challenges.challenge}, '$.name', '', '$.status', 'closed', '$.closedBecause', ${because})`;
  await drizzle(database)
    .update(challenges)
    .set(successor ? { player: successor } : { challenge, open: false, listed: false, delivered: false })
    .where(eq(challenges.player, player));
  const waitsForThem = and(sql`${challenges.delivered} = 1`, eq(challenges.invitee, player));
  if (successor) await drizzle(database).update(challenges).set({ invitee: successor }).where(waitsForThem);
}

export const findChallenge = async (database: D1Database, id: string): Promise<IndexedChallenge | undefined> =>
  (await readChallenges(database, eq(challenges.id, id)))[0];

// The conditions are literals, because SQLite uses a partial index only if it can see that its own holds.

export async function listChallenges(
  database: D1Database,
  limit: number,
  cursor?: string,
): Promise<{ rows: IndexedChallenge[]; next: string | null }> {
  const [time, id] = cursor?.split("-") ?? [];
  const after = id ? sql`(${challenges.createdAt}, ${challenges.id}) < (${Number(time)}, ${id})` : undefined;
  const newestFirst = [desc(challenges.createdAt), desc(challenges.id)];
  const rows = await readChallenges(database, and(sql`${challenges.listed} = 1`, after), limit + 1, newestFirst);
  const last = rows.length > limit ? rows[limit - 1]!.challenge : undefined;
  return { rows: rows.slice(0, limit), next: last ? `${Date.parse(last.createdAt)}-${last.id}` : null };
}

/** The challenges that Find may take, best first: people before bots, and then whoever has waited longest. */
export function challengesToFind(database: D1Database, exceptOf: string[], limit: number): Promise<IndexedChallenge[]> {
  const isOthers = sql`${challenges.player} NOT IN (SELECT value FROM json_each(${JSON.stringify(exceptOf)}))`;
  return readChallenges(database, and(CAN_BE_FOUND, isOthers), limit, [
    sql`challenge ->> 'bot'`,
    sql`${challenges.createdAt}`,
  ]);
}

export const openChallengesOf = (database: D1Database, player: string): Promise<IndexedChallenge[]> =>
  readChallenges(database, and(eq(challenges.player, player), eq(challenges.open, true)));

export const challengesNamed = async (database: D1Database, ids: string[]): Promise<IndexedChallenge[]> =>
  ids.length > 0 ? readChallenges(database, inArray(challenges.id, ids)) : [];

/** A person who is very much in demand sees the first of their invitations, and the rest once those are answered. */
const INVITATIONS_READ = 50;

export const invitationsTo = (database: D1Database, person: Person): Promise<IndexedChallenge[]> =>
  readChallenges(
    database,
    and(sql`${challenges.delivered} = 1`, inArray(challenges.invitee, idsOf(person))),
    INVITATIONS_READ,
  );
