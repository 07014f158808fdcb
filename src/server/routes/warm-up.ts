// V8 compiles a function when it is first called, and optimises it only after many calls. Left to a request, that
// would pass the Free plan's 10 ms of CPU. A Worker's start has a second of its own, so the work is done there.
import { desc, eq } from "drizzle-orm";
import { drizzle } from "drizzle-orm/d1";
import type { Hono } from "hono";
import type { Contract } from "../../api/contract.ts";
import { ROUTES } from "../../api/routes/index.ts";
import {
  COLORS,
  formatMove,
  legalMoves,
  parsePosition,
  parseRecords,
  play,
  positionAfter,
  START,
} from "../../engine/index.ts";
import { referee } from "../../engine/rules.ts";
import { decide } from "../../game/commands.ts";
import { recordOf } from "../../game/record.ts";
import { pair } from "../../game/seats.ts";
import { type Game, viewOf } from "../../game/view.ts";
import { warmUpPainting } from "../../picture/png.ts";
import { contextOf } from "../channels/email/inbound/context.ts";
import { readReply } from "../channels/email/inbound/read.ts";
import { games } from "../db/schema.ts";
import type { AppEnv } from "../http/request.ts";
import { sceneOf } from "./pictures.ts";

const REHEARSALS = 20;

/** A whole game, always the same, with every kind of move. */
function sampleGame(): string[] {
  let position = parsePosition(START);
  const judge = referee(position);
  const written: string[] = [];
  for (;;) {
    const moves = legalMoves(position);
    const move = moves[(written.length * 7) % moves.length]!;
    written.push(formatMove(position, move));
    position = play(position, move);
    if (judge(move, position)) return written;
  }
}

function rehearseGame(moves: string[]): Game {
  const terms = { id: "sample", start: START, clock: { perMove: 60 }, listed: false };
  const seat = { name: "Ada", token: "sample" };
  let { match } = pair({ terms, seats: { white: seat, black: seat } }, 0);
  for (const [ply, move] of moves.entries()) {
    ({ match } = decide(match, COLORS[ply % 2]!, { type: "move", move, ply, takebacks: 0 }, 0));
  }
  return viewOf(match);
}

/** A regular expression is compiled at its first use, and to machine code at its second. */
function rehearseReply(game: Game): void {
  const context = contextOf({ game, messages: [] }, { color: "white", ply: 0 }, "Ada");
  const quoted = "On 1 May 2026, Gounki <play@example.org> wrote:\n> Your move.";
  // V8 compiles apart for text that goes beyond Latin-1.
  for (const text of ["b2-b3", "Hello,\nb2-b3\nThanks, Ada", "b2-b3 \u2019", "Hello \u2019\nb2-b3\nThanks, Ada"]) {
    readReply({ text: `${text}\n\n${quoted}`, subject: "Re: Gounki" }, context);
  }
}

/** The queries are only written out, so they need no database. */
function rehearseQueries(): void {
  const database = drizzle({} as D1Database);
  database.select().from(games).where(eq(games.id, "")).orderBy(desc(games.id)).limit(1).toSQL();
  database.update(games).set({ ply: 0 }).where(eq(games.id, "")).toSQL();
}

export function warmUp(app: Hono<AppEnv>): void {
  // Hono builds its router at the first match, and zod its parsers at the first parse.
  app.router.match("GET", "/api/health");
  for (const { body, query } of Object.values<Contract>(ROUTES)) {
    body?.safeParse({});
    query?.safeParse({});
  }
  const moves = sampleGame();
  const game = rehearseGame(moves);
  for (let run = 0; run < REHEARSALS; run++) {
    parseRecords(recordOf(game, "sample"));
    positionAfter(START, moves);
  }
  rehearseReply(game);
  rehearseQueries();
  warmUpPainting(sceneOf(positionAfter(START, moves.slice(0, -1)), moves.at(-1), "white"));
}
