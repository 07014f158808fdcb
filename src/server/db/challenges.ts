import { and, desc, eq, lt, sql } from "drizzle-orm";
import { drizzle } from "drizzle-orm/d1";
import type { Challenge, ChallengePage } from "../../api/index.ts";
import { CHALLENGE_FORMAT, upgraded } from "../formats.ts";
import { challenges } from "./schema.ts";

type Row = typeof challenges.$inferSelect;

const challengeIn = ({ challenge, format }: Row): Challenge => upgraded(CHALLENGE_FORMAT, challenge, format);

/** A repeat or a late older copy changes nothing. */
export async function saveChallenge(
  database: D1Database,
  player: string,
  revision: number,
  challenge: Challenge,
): Promise<void> {
  const { id, status, createdAt } = challenge;
  const listed = challenge.public && status === "open";
  const changing = { player, revision, open: status !== "closed", listed, challenge, format: CHALLENGE_FORMAT.format };
  await drizzle(database)
    .insert(challenges)
    .values({ id, createdAt: Date.parse(createdAt), ...changing })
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
    .set(successor ? { player: successor } : { challenge, open: false, listed: false })
    .where(eq(challenges.player, player));
}

export async function findChallenge(
  database: D1Database,
  id: string,
): Promise<{ player: string; challenge: Challenge } | undefined> {
  const row = await drizzle(database).select().from(challenges).where(eq(challenges.id, id)).get();
  return row && { player: row.player, challenge: challengeIn(row) };
}

// The conditions are literals, because SQLite uses a partial index only if it can see that its own holds.

export async function listChallenges(database: D1Database, limit: number, cursor?: string): Promise<ChallengePage> {
  const [time, id] = cursor?.split("-") ?? [];
  const after = id ? sql`(${challenges.createdAt}, ${challenges.id}) < (${Number(time)}, ${id})` : undefined;
  const rows = await drizzle(database)
    .select()
    .from(challenges)
    .where(and(sql`${challenges.listed} = 1`, after))
    .orderBy(desc(challenges.createdAt), desc(challenges.id))
    .limit(limit + 1);
  const last = rows.length > limit ? rows[limit - 1] : undefined;
  return { challenges: rows.slice(0, limit).map(challengeIn), next: last ? `${last.createdAt}-${last.id}` : null };
}

export async function openChallengesOf(database: D1Database, player: string): Promise<Challenge[]> {
  const own = and(sql`${challenges.open} = 1`, eq(challenges.player, player));
  return (await drizzle(database).select().from(challenges).where(own)).map(challengeIn);
}
