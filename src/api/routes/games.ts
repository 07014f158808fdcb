import * as z from "zod";
import { COLORS, START } from "../../engine/index.ts";
import type { Contracts } from "../contract.ts";
import { Count, MoveText, Name, PositionText, Token } from "../fields.ts";
import { Clock, ComputerLevel, CrowdRequest, Game, PiecesGiven, RulesRequest } from "../game.ts";
import { Created, Joined } from "../seat.ts";

export const GAME_ROUTES = {
  "POST /api/games": {
    name: "createGame",
    summary: "Create a game",
    rateLimit: "create",
    takesKey: true,
    idempotencyKey: "optional",
    body: z.strictObject({
      name: Name.default(""),
      color: z.enum([...COLORS, "random"]).default("random"),
      position: PositionText.default(START),
      clock: Clock.nullable().default(null),
      listed: z.boolean().default(false),
      rules: RulesRequest,
      quick: z.boolean().optional().meta({
        description:
          "For one sitting, with a clock: no vacation, reminders or turn notifications, and the clocks wait for both.",
      }),
      odds: PiecesGiven.optional().meta({ description: "How many pieces the creator plays without." }),
      computer: ComputerLevel.optional().meta({
        description: "The site's computer takes the other seat, at this level.",
      }),
      crowd: CrowdRequest.optional(),
    }),
    answers: { 201: Created },
    problems: ["key_reused", "key_expired", "too_many_games", "too_many_computer_games"],
  },
  "POST /api/games/{id}/join": {
    name: "joinGame",
    summary: "Take the invite",
    rateLimit: "join",
    takesKey: true,
    idempotencyKey: "optional",
    body: z.strictObject({ invite: Token, name: Name.default(""), listed: z.boolean().optional() }),
    answers: { 200: Joined },
    problems: ["seat_taken", "bad_invite", "invite_expired", "key_reused", "too_many_games", "challenge_refused"],
  },
  "POST /api/games/{id}/invite/check": {
    name: "checkInvite",
    summary: "Learn whether an invite would be accepted, without taking it",
    rateLimit: "invite",
    body: z.strictObject({ invite: Token }),
    answers: { 200: Game },
    problems: ["seat_taken", "bad_invite", "invite_expired"],
  },
  "PUT /api/games/{id}/votes/{voter}": {
    name: "vote",
    summary: "Vote for a crowd's move. `voter` is a random UUID of yours, and your second vote replaces your first",
    rateLimit: "vote",
    params: z.object({ voter: z.uuid() }),
    body: z.strictObject({ move: MoveText, ply: Count }),
    answers: { 200: Game },
    problems: ["stale", "not_your_turn", "game_over", "illegal_move", "not_allowed", "too_many_votes", "vote_full"],
  },
  "GET /g/{id}.atom": {
    name: "gameFeed",
    summary: "An Atom feed of a game's last 20 moves",
    answers: { 200: "application/atom+xml", 304: null },
  },
  "GET /api/games/{id}": {
    name: "getGame",
    summary: "Read a game",
    answers: { 200: Game, 304: null },
  },
  "GET /api/games/{id}/record": {
    name: "getRecord",
    summary: "Download a game in Portable Gounki Notation",
    answers: { 200: "text/plain", 304: null },
  },
  "GET /api/games/{id}/live": {
    name: "watchGame",
    summary:
      'Follow a game by WebSocket. Send {"type": "auth", "token": …}, with a token or a key, for a seat\'s private updates too',
    answers: { 101: null },
    problems: ["upgrade_required"],
  },
} as const satisfies Contracts;
