import { and, eq, sql } from "drizzle-orm";
import { drizzle } from "drizzle-orm/d1";
import { settings } from "./schema.ts";

/** One row holds `{day, mails, confirmations}` for the whole site. Days are counted from the epoch. */
const name = "mail count";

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

/** Counts a mail unless the day has reached `most`. One conditional write, so two rooms cannot both take the last place. */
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
    .values({ name, value: JSON.stringify({ day, mails: 1, confirmations: Number(isConfirmation) }) })
    .onConflictDoUpdate({ target: settings.name, set: { value: changedBy(1, mail) }, setWhere: hasRoom })
    .returning();
  return counted.length > 0;
}

/** Gives back the place of a mail that did not go. */
export async function uncountMail(database: D1Database, mail: CountedMail): Promise<void> {
  await drizzle(database)
    .update(settings)
    .set({ value: changedBy(-1, mail) })
    .where(and(eq(settings.name, name), sql`${storedDay} = ${mail.day}`));
}

export async function mailsCounted(database: D1Database, day: number): Promise<number> {
  const mails = countOf("mails", day).mapWith(Number);
  return (await drizzle(database).select({ mails }).from(settings).where(eq(settings.name, name)).get())?.mails ?? 0;
}
