// The table `settings` holds small facts about the whole site, each under a name.
import { and, eq, gt, lt, ne, sql } from "drizzle-orm";
import { drizzle } from "drizzle-orm/d1";
import { DAY } from "../../game/limits.ts";
import type { Interval } from "../../game/match.ts";
import type { Game } from "../../game/view.ts";
import { digest } from "../secrets.ts";
import { settings } from "./schema.ts";

export async function readSetting<Value>(database: D1Database, name: string): Promise<Value | undefined> {
  const row = await drizzle(database).select().from(settings).where(eq(settings.name, name)).get();
  return row && JSON.parse(row.value);
}

/** Writing what is there already writes no row. */
export async function writeSetting(database: D1Database, name: string, setting: unknown): Promise<void> {
  const value = JSON.stringify(setting);
  await drizzle(database)
    .insert(settings)
    .values({ name, value })
    .onConflictDoUpdate({ target: settings.name, set: { value }, setWhere: ne(settings.value, value) });
}

export async function removeSetting(database: D1Database, name: string): Promise<void> {
  await drizzle(database).delete(settings).where(eq(settings.name, name));
}

const ALLOWANCE = "allowance ";

/** 25 bits: busy networks seldom meet, yet each hash fits over a hundred IPv4 addresses. */
const HASH_LENGTH = 5;

/** Adds to what a network has used today, and gives the total. A new row sweeps away those of earlier days. */
export async function addToAllowance(database: D1Database, key: string, amount: number): Promise<number> {
  const today = `${ALLOWANCE}${Math.floor(Date.now() / DAY)} `;
  const name = today + digest(today + key).slice(0, HASH_LENGTH);
  const [row] = await drizzle(database)
    .insert(settings)
    .values({ name, value: String(amount) })
    .onConflictDoUpdate({ target: settings.name, set: { value: sql`${settings.value} + ${amount}` } })
    .returning();
  const total = Number(row!.value);
  if (total === amount) {
    await drizzle(database)
      .delete(settings)
      .where(and(gt(settings.name, ALLOWANCE), lt(settings.name, today)));
  }
  return total;
}

/** One row holds `{day, mails, confirmations}` for the whole site. Days are counted from the epoch. */
const MAIL_COUNT = "mail count";

export interface CountedMail {
  day: number;
  isConfirmation: boolean;
}

const storedDay = sql`${settings.value} ->> 'day'`;

// A request that began just before midnight must not take the count back to its own day.
const countOf = (field: "mails" | "confirmations", day: number) =>
  sql`iif(${storedDay} >= ${day}, ${settings.value} ->> ${field}, 0)`;

const changedBy = (step: number, { day, isConfirmation }: CountedMail) =>
  sql`json_object('day', max(${storedDay}, ${day}), 'mails', ${countOf("mails", day)} + ${step},
    'confirmations', ${countOf("confirmations", day)} + ${isConfirmation ? step : 0})`;

/** Counts a mail unless the day has reached `most`. One conditional write, so two rooms cannot both send the last mail. */
export async function countMail(
  database: D1Database,
  mail: CountedMail,
  most: { mails: number; confirmations: number },
): Promise<boolean> {
  const { day, isConfirmation } = mail;
  const hasRoom = and(
    sql`${countOf("mails", day)} < ${most.mails}`,
    isConfirmation ? sql`${countOf("confirmations", day)} < ${most.confirmations}` : undefined,
  );
  const counted = await drizzle(database)
    .insert(settings)
    .values({ name: MAIL_COUNT, value: JSON.stringify({ day, mails: 1, confirmations: Number(isConfirmation) }) })
    .onConflictDoUpdate({ target: settings.name, set: { value: changedBy(1, mail) }, setWhere: hasRoom })
    .returning();
  return counted.length > 0;
}

/** Takes back the count of a mail that did not go. */
export async function uncountMail(database: D1Database, mail: CountedMail): Promise<void> {
  await drizzle(database)
    .update(settings)
    .set({ value: changedBy(-1, mail) })
    .where(and(eq(settings.name, MAIL_COUNT), sql`${storedDay} = ${mail.day}`));
}

export async function mailsCounted(database: D1Database, day: number): Promise<number> {
  const mails = countOf("mails", day).mapWith(Number);
  return (
    (await drizzle(database).select({ mails }).from(settings).where(eq(settings.name, MAIL_COUNT)).get())?.mails ?? 0
  );
}

const OUTAGES = "outages";

/** The site's outages, as known at a moment when it was up. */
export interface KnownOutages {
  outages: Interval[];
  asOf: number;
}

export const saveOutages = (database: D1Database, known: KnownOutages): Promise<void> =>
  writeSetting(database, OUTAGES, known);

export const findOutages = (database: D1Database): Promise<KnownOutages | undefined> => readSetting(database, OUTAGES);

/** The games before and after one, in a chain of rematches. They are all that a takedown keeps of it. */
export type Neighbours = Pick<Game, "previous" | "rematch">;

export const keepNeighbours = (database: D1Database, id: string, neighbours: Neighbours): Promise<void> =>
  writeSetting(database, `neighbours ${id}`, neighbours);

export const keptNeighbours = async (database: D1Database, id: string): Promise<Neighbours> =>
  (await readSetting(database, `neighbours ${id}`)) ?? { previous: null, rematch: null };

/** Who ran a tournament that was taken down, so that they can still be barred, or a bar lifted. */
export const keepOrganiser = (database: D1Database, id: string, player: string): Promise<void> =>
  writeSetting(database, `organiser ${id}`, player);

export const keptOrganiser = (database: D1Database, id: string): Promise<string | undefined> =>
  readSetting(database, `organiser ${id}`);

const MAIL_TROUBLE = "mail trouble";

/** The site's mail provider has been failing `since` then, and is left alone `until` then. */
export interface MailTrouble {
  since: number;
  until: number;
}

export const findMailTrouble = (database: D1Database): Promise<MailTrouble | undefined> =>
  readSetting(database, MAIL_TROUBLE);

/** It writes only if the row is as the caller has `seen` it, and says whether it did. So of many senders, one goes ahead. */
export async function saveMailTrouble(
  database: D1Database,
  trouble: MailTrouble,
  seen: MailTrouble | undefined,
): Promise<boolean> {
  const value = JSON.stringify(trouble);
  const setWhere = eq(settings.value, JSON.stringify(seen ?? null));
  const saved = await drizzle(database)
    .insert(settings)
    .values({ name: MAIL_TROUBLE, value })
    .onConflictDoUpdate({ target: settings.name, set: { value }, setWhere })
    .returning();
  return saved.length > 0;
}

export const removeMailTrouble = (database: D1Database): Promise<void> => removeSetting(database, MAIL_TROUBLE);
