import * as z from "zod";
import { MAX_CLOCK_SECONDS } from "../../game/limits.ts";
import type { Contracts } from "../contract.ts";
import { Name, Token } from "../fields.ts";
import { GameId, MyGames, MyGamesQuery, PlayerLink, PlayerView, Progress, TakenIn, Totals } from "../player.ts";

export const SHOWS_PLAYER = { auth: "player", answers: { 200: PlayerView } } as const;
const CHANGES_PLAYER = { ...SHOWS_PLAYER, rateLimit: "send" } as const;

export const PLAYER_ROUTES = {
  "POST /api/players": {
    name: "createPlayer",
    summary: "Make a player, whose key holds all their games",
    rateLimit: "create",
    body: z.strictObject({ name: Name.default("") }),
    answers: { 201: PlayerLink.extend({ player: PlayerView }) },
  },
  "GET /api/me": { ...SHOWS_PLAYER, name: "getPlayer", summary: "Read the player, with their channels" },
  "PATCH /api/me": {
    ...CHANGES_PLAYER,
    name: "renamePlayer",
    summary: "Set the name of the player's open challenges and next seats",
    body: z.strictObject({ name: Name }),
  },
  "DELETE /api/me": {
    ...SHOWS_PLAYER,
    name: "deletePlayer",
    summary: "End the key and the channels. The games go on by their seat links",
  },
  "GET /api/me/games": {
    name: "listMyGames",
    rateLimit: "list",
    summary: "The player's games: those that wait for them by deadline, then the others, then the finished",
    auth: "player",
    query: MyGamesQuery,
    answers: { 200: MyGames },
    problems: ["not_found"],
  },
  "GET /api/me/totals": {
    name: "getTotals",
    summary: "The player's results, by colour and by month",
    auth: "player",
    answers: { 200: Totals },
  },
  "POST /api/me/progress": {
    name: "joinProgress",
    summary: "Add solved puzzles and passed lessons to the player's, and read them all",
    auth: "player",
    rateLimit: "explore",
    maxBytes: 32 * 1024,
    body: Progress,
    answers: { 200: Progress },
  },
  "GET /api/me/live": {
    name: "watchPlayer",
    summary:
      "Hear by WebSocket which games are in progress, at once and whenever one begins or ends or an invitation comes",
    auth: "player",
    answers: { 101: null },
    problems: ["upgrade_required"],
  },
  "POST /api/me/games": {
    name: "takeInSeats",
    summary: "Take in seats that have no player",
    auth: "player",
    rateLimit: "join",
    body: z.strictObject({ seats: z.array(z.object({ id: GameId, token: Token })).max(100) }),
    answers: { 200: TakenIn },
  },
  "PUT /api/me/muted/{id}": { ...CHANGES_PLAYER, name: "muteGame", summary: "Keep a game from the player's channels" },
  "DELETE /api/me/muted/{id}": { ...CHANGES_PLAYER, name: "unmuteGame", summary: "Hear of a muted game again" },
  "PUT /api/me/blocked/{id}": {
    ...CHANGES_PLAYER,
    name: "blockOpponent",
    summary: "Block your opponent in this game",
    problems: ["not_found", "no_player", "too_many_blocked"],
  },
  "DELETE /api/me/blocked/{id}": {
    ...CHANGES_PLAYER,
    name: "unblockOpponent",
    summary: "Unblock the opponent who was blocked in this game",
  },
  "PUT /api/me/pause": {
    ...CHANGES_PLAYER,
    name: "pauseAll",
    summary: "Start a vacation in every game, as far as each allows",
    body: z.strictObject({ seconds: z.int().min(1).max(MAX_CLOCK_SECONDS).optional() }),
  },
  "DELETE /api/me/pause": { ...CHANGES_PLAYER, name: "resumeAll", summary: "End the vacation in every game" },
  "POST /api/me/key": {
    name: "replaceKey",
    summary:
      "Replace a leaked key, with every seat's token and all channels. The old key with the same Idempotency-Key gets the same answer again",
    auth: "player",
    rateLimit: "send",
    idempotencyKey: "required",
    answers: {
      200: PlayerLink.extend({
        ended: z.array(z.string()).meta({ description: "The player's channels that this turned off." }),
        pending: z
          .boolean()
          .meta({ description: "Until the player is no longer `pending`, an old secret may open a game." }),
      }),
    },
  },
  "POST /api/me/merge": {
    ...CHANGES_PLAYER,
    name: "mergePlayer",
    summary:
      "Take over the games, challenges, blocks, vacation and name of the player whose key is given, and delete that player",
    body: z.strictObject({ key: Token }),
    problems: ["too_many_games"],
  },
} as const satisfies Contracts;

/** A cookie that brings a key back to the site's own pages after a browser has erased their storage. */
export const KEY_COOKIE_ROUTES = {
  "PUT /api/restore": {
    name: "rememberKey",
    rateLimit: "read",
    summary: "Keep the key in a cookie. Only for the site's own pages",
    auth: "player",
    answers: { 200: z.object({ kept: z.literal(true) }) },
    problems: ["other_origin"],
  },
  "POST /api/restore": {
    name: "restoreKey",
    rateLimit: "read",
    summary: "The key in that cookie, if it still works. Only for the site's own pages",
    answers: {
      200: z.object({
        key: z.string().nullable(),
        refused: z.literal(true).optional().meta({ description: "The cookie holds a key that does not work here" }),
      }),
    },
    problems: ["other_origin"],
  },
  "DELETE /api/restore": {
    name: "forgetKey",
    rateLimit: "read",
    summary: "Remove that cookie. Only for the site's own pages",
    answers: { 200: z.object({ kept: z.literal(false) }) },
    problems: ["other_origin"],
  },
} as const satisfies Contracts;
