// V8 compiles a function when it is first called, and optimises it only after many calls. Left to a request, that
// would pass the Free plan's 10 ms of CPU. A Worker's start has a second of its own, so the work is done there.
// A start may not wait for the outside, draw a random number, or make a request or an answer that has a body.
import type { Hono } from "hono";
import type { Contract } from "../../api/contract.ts";
import { ROUTES } from "../../api/routes/index.ts";
import { formatMove, legalMoves, parsePosition, play, positionAfter, START } from "../../engine/index.ts";
import { referee } from "../../engine/rules.ts";
import { EVERY_GAME } from "../../game/id.ts";
import { warmUpPainting } from "../../picture/png.ts";
import { addressStatus, claimConfirmation, saveProof } from "../db/mail.ts";
import { turnsOfPlayer } from "../db/seats.ts";
import { addToAllowance } from "../db/settings.ts";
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

function rehearsePicture(): void {
  const moves = sampleGame();
  for (let run = 0; run < REHEARSALS; run++) positionAfter(START, moves);
  warmUpPainting(sceneOf(positionAfter(START, moves.slice(0, -1)), moves.at(-1), "white"));
}

/** A database that keeps nothing, and answers each query with this page. */
function answering(page: unknown[][]): D1Database {
  const statement = { bind: () => statement, run: async () => ({}), raw: async () => page };
  return { prepare: () => statement } as unknown as D1Database;
}

/** Runs one query of each kind. */
async function rehearseQueries(): Promise<void> {
  const database = answering([Array(20).fill(1)]);
  await turnsOfPlayer(database, "");
  await addressStatus(database, "");
  await claimConfirmation(database, "");
  await saveProof(database, "", "");
  await addToAllowance(database, "", 1);
}

/** This route passes the checks that all routes share, needs no binding, and answers with no body. */
async function rehearseRequest(app: Hono<AppEnv>): Promise<void> {
  const url = `https://warm-up.invalid/api/mail/unsubscribe?token=${"0".repeat(64)}&game=${EVERY_GAME}`;
  await app.fetch(new Request(url), { LIMITER: {} });
}

export async function warmUp(app: Hono<AppEnv>): Promise<void> {
  // zod builds a parser at its first use.
  for (const { body, query } of Object.values<Contract>(ROUTES)) {
    body?.safeParse({});
    query?.safeParse({});
  }
  rehearsePicture();
  await rehearseQueries();
  await rehearseRequest(app);
}
