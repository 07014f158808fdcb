import * as z from "zod";
import { ArchiveQuery } from "../archive.ts";
import { Challenge } from "../challenge.ts";
import type { Contracts } from "../contract.ts";
import { Opponent } from "../opponent.ts";
import { MyGamesQuery } from "../player.ts";
import { Joined } from "../seat.ts";

export const OPPONENT_ROUTES = {
  "GET /api/me/opponents": {
    name: "listOpponents",
    summary: "The people whom the player has played, the latest first, with the score against each",
    auth: "player",
    rateLimit: "history",
    query: ArchiveQuery,
    answers: { 200: z.object({ opponents: z.array(Opponent), next: z.string().nullable() }) },
  },
  "GET /api/me/opponents/{id}": {
    name: "getOpponent",
    summary: "Read one opponent",
    auth: "player",
    answers: { 200: Opponent },
  },
  "PATCH /api/me/opponents/{id}": {
    name: "changeOpponent",
    summary: "Mute or block an opponent, in every game. They are not told",
    auth: "player",
    rateLimit: "send",
    heavy: true,
    body: z.strictObject({
      muted: z.boolean().optional(),
      blocked: z.boolean().optional(),
      hideName: z
        .literal(true)
        .optional()
        .meta({ description: "Mutes them, and hides their name until they are unmuted." }),
    }),
    answers: { 200: Opponent },
    problems: ["too_many_blocked"],
  },
  "GET /api/me/export": {
    name: "exportMyGames",
    summary: 'The player\'s finished games as records, a page at a time. A Link header with rel="next" leads on',
    auth: "player",
    heavy: true,
    rateLimit: "history",
    query: ArchiveQuery.extend({ cursor: MyGamesQuery.shape.cursor, opponent: MyGamesQuery.shape.opponent }),
    answers: { 200: "text/plain" },
  },
  "GET /api/me/invitations": {
    name: "listInvitations",
    summary: "The invitations that wait for the player's answer",
    auth: "player",
    answers: { 200: z.object({ challenges: z.array(Challenge) }) },
  },
  "POST /api/me/find": {
    name: "findOpponent",
    summary: "Begin a game with someone who waits, or else wait for the next to come",
    auth: "player",
    rateLimit: "challenge",
    idempotencyKey: "optional",
    answers: { 200: z.object({ challenge: Challenge }), 201: Joined },
    problems: ["key_reused", "name_is_link", "barred", "too_many_games"],
  },
} as const satisfies Contracts;
