// A player's results by colour and by month. counting.ts keeps them up.

import { and, desc, eq, sql } from "drizzle-orm";
import { drizzle } from "drizzle-orm/d1";
import type { Score } from "../../api/index.ts";
import type { Totals } from "../../api/player.ts";
import type { Color } from "../../engine/index.ts";
import { totals } from "./schema.ts";

const MONTHS_SHOWN = 12;

export async function readTotals(database: D1Database, player: string): Promise<Totals> {
  // "all" sorts after every month, so it comes first.
  const rows = await drizzle(database)
    .select()
    .from(totals)
    .where(and(eq(totals.player, player), sql`won + drawn + lost > 0`))
    .orderBy(desc(totals.period))
    .limit(2 * (MONTHS_SHOWN + 1));
  function scoreIn(period: string, color: Color): Score {
    const { won = 0, drawn = 0, lost = 0 } = rows.find((row) => row.period === period && row.color === color) ?? {};
    return { won, drawn, lost };
  }
  const byColor = (period: string): Record<Color, Score> => ({
    white: scoreIn(period, "white"),
    black: scoreIn(period, "black"),
  });
  const months = [...new Set(rows.map(({ period }) => period))].slice(1, MONTHS_SHOWN + 1);
  return { ...byColor("all"), months: months.map((month) => ({ month, ...byColor(month) })) };
}
