// What a seat does in its game.
import * as z from "zod";
import { MAX_CLOCK_SECONDS, MAX_LINE_PLIES, MAX_LINES } from "../../game/limits.ts";
import { OFFER_KINDS } from "../../game/match.ts";
import { ANSWERS } from "../../game/offers.ts";
import type { Contracts } from "../contract.ts";
import { ExploredChanges, ExploredSaved, ExploredView } from "../explored.ts";
import { Count, MessageText, MoveText, Name, NoteText, Time } from "../fields.ts";
import { Game } from "../game.ts";
import { WaitingGame } from "../player.ts";
import { SeatLink, SeatView } from "../seat.ts";

const CHANGES_GAME = { auth: "seat", answers: { 200: Game } } as const;

const MessageId = z
  .uuidv4()
  .optional()
  .meta({ description: "A message with this id is stored once, whether it is sent alone or with a move." });

const Moved = z.object({
  ...Game.shape,
  waiting: z
    .array(WaitingGame)
    .optional()
    .meta({ description: "Your other games that wait for you, most urgent first." }),
});

/** Commands that change the public game, and answer with it. */
export const PLAY_ROUTES = {
  "POST /api/games/{id}/moves": {
    ...CHANGES_GAME,
    name: "move",
    summary: "Play a move. Repeating it is harmless",
    body: z.strictObject({
      move: MoveText,
      ply: Count,
      takebacks: Count.default(0),
      message: MessageText.optional(),
      messageId: MessageId,
      offerDraw: z
        .boolean()
        .optional()
        .meta({ description: "Past the limit on offers, the move is played without one." }),
      listWaiting: z.boolean().optional().meta({ description: "With a player's key, the answer gains `waiting`." }),
    }),
    answers: { 200: Moved },
    problems: ["stale", "not_your_turn", "game_over", "illegal_move", "message_limit", "not_allowed"],
  },
  "POST /api/games/{id}/resign": { ...CHANGES_GAME, name: "resign", summary: "Resign", problems: ["game_over"] },
  "POST /api/games/{id}/abort": {
    ...CHANGES_GAME,
    name: "abort",
    summary: "Call the game off, before both sides have moved, or while a crowd's vote has no ballot",
    problems: ["game_over", "abort_too_late", "not_allowed"],
  },
  "POST /api/games/{id}/votes/close": {
    ...CHANGES_GAME,
    name: "closeVote",
    summary: "Close the crowd's vote now, and play its leading move",
    body: z.strictObject({ ply: Count }),
    problems: ["stale", "not_your_turn", "game_over", "not_allowed", "no_votes"],
  },
  "POST /api/games/{id}/offers": {
    ...CHANGES_GAME,
    name: "offer",
    summary: "Offer a draw, a takeback or a rematch",
    rateLimit: "send",
    body: z.strictObject({ kind: z.enum(OFFER_KINDS) }),
    problems: [
      "challenge_refused",
      "too_many_games",
      "too_many_computer_games",
      "game_over",
      "not_started",
      "not_finished",
      "offer_pending",
      "offer_limit",
      "nothing_to_take_back",
      "rematch_exists",
      "not_allowed",
    ],
  },
  "POST /api/games/{id}/offers/{offer}/{answer}": {
    ...CHANGES_GAME,
    name: "answerOffer",
    summary: "Accept or decline the opponent's offer, or withdraw your own",
    params: z.object({ offer: z.string().max(40), answer: z.enum(ANSWERS) }),
    problems: ["too_many_games", "offer_gone", "challenge_refused"],
  },
  "PUT /api/games/{id}/pause": {
    ...CHANGES_GAME,
    name: "pause",
    summary: "Pause your clock for so many seconds from now, or for all the vacation that is left",
    rateLimit: "send",
    body: z.strictObject({ seconds: z.int().min(1).max(MAX_CLOCK_SECONDS).optional() }),
    problems: ["game_over", "not_started", "no_clock", "no_vacation", "not_allowed"],
  },
  "DELETE /api/games/{id}/pause": { ...CHANGES_GAME, name: "resume", summary: "End your pause" },
  "DELETE /api/games/{id}/invite": {
    ...CHANGES_GAME,
    name: "cancelInvite",
    summary: "Cancel the invite, which aborts the game",
    problems: ["game_over", "seat_taken"],
  },
  "PUT /api/games/{id}/seat/name": {
    ...CHANGES_GAME,
    name: "rename",
    summary: "Change your name in this game, in the archive too",
    rateLimit: "send",
    body: z.strictObject({ name: Name }),
  },
  "DELETE /api/games/{id}/seat/name": {
    ...CHANGES_GAME,
    name: "blankName",
    summary: "Blank your name, in the archive too",
  },
} as const satisfies Contracts;

export const SHOWS_SEAT = { auth: "seat", answers: { 200: SeatView } } as const;

const Line = z.array(MoveText).max(MAX_LINE_PLIES);
const Lines = z.array(Line).max(MAX_LINES);

/** What is private to a seat. */
export const SEAT_ROUTES = {
  "GET /api/games/{id}/seat": { ...SHOWS_SEAT, name: "getSeat", summary: "Read all that is private to your seat" },
  "POST /api/games/{id}/invite": {
    ...SHOWS_SEAT,
    name: "replaceInvite",
    summary: "Replace the invite with a new one",
    rateLimit: "send",
    problems: ["game_over", "seat_taken"],
  },
  "PUT /api/games/{id}/conditionals": {
    ...SHOWS_SEAT,
    name: "setConditionals",
    summary: "Set your conditional moves: lines from the present position, each ending with your reply",
    rateLimit: "send",
    body: z.strictObject({
      lines: Lines,
      ply: Count,
      takebacks: Count.default(0),
    }),
    problems: ["stale", "game_over", "illegal_move", "bad_line", "lines_conflict"],
  },
  "PATCH /api/games/{id}/conditionals": {
    ...SHOWS_SEAT,
    name: "editConditionals",
    summary: "Remove the conditional lines that begin in a given way, add others, and leave the rest as they are",
    rateLimit: "send",
    body: z.strictObject({
      add: Lines.default([]),
      remove: z.array(Line.min(1)).max(MAX_LINES).default([]),
      ply: Count,
      takebacks: Count.default(0),
    }),
    problems: ["stale", "game_over", "illegal_move", "bad_line", "lines_conflict", "too_many_lines"],
  },
  "GET /api/games/{id}/explored": {
    name: "getExplored",
    summary: "Read the lines that you have explored from the present position",
    auth: "seat",
    answers: { 200: ExploredView },
  },
  "PATCH /api/games/{id}/explored": {
    name: "changeExplored",
    summary: "Add and delete explored lines. They are never played",
    auth: "seat",
    rateLimit: "explore",
    body: ExploredChanges,
    answers: { 200: ExploredSaved },
    problems: ["stale", "illegal_move"],
  },
  "PUT /api/games/{id}/note": {
    ...SHOWS_SEAT,
    name: "setNote",
    summary: "Write your private note on this game",
    rateLimit: "explore",
    // JSON may take six bytes for a character.
    maxBytes: 32 * 1024,
    body: z.strictObject({
      text: NoteText,
      revision: Count.optional().meta({
        description: "The `noteRevision` that you read. A later note is not replaced.",
      }),
    }),
    problems: ["note_changed"],
  },
  "POST /api/games/{id}/messages": {
    ...SHOWS_SEAT,
    name: "sendMessage",
    summary: "Send your opponent a message",
    rateLimit: "send",
    idempotencyKey: "optional",
    body: z.strictObject({ text: MessageText.min(1), messageId: MessageId }),
    problems: ["message_limit", "not_allowed"],
  },
  "PUT /api/games/{id}/seat/read": {
    ...SHOWS_SEAT,
    name: "markRead",
    summary: "Say that you have read the messages sent up to this time. Your opponent is not told",
    rateLimit: "explore",
    body: z.strictObject({ until: Time }),
  },
  "PUT /api/games/{id}/seat/mute/name": {
    ...SHOWS_SEAT,
    name: "hideOpponentName",
    summary: "Mute your opponent, and hide their name too",
    rateLimit: "send",
  },
  "PUT /api/games/{id}/seat/mute": {
    ...SHOWS_SEAT,
    name: "muteOpponent",
    summary: "Keep your opponent's messages from your seat and from all your channels. They are not told",
    rateLimit: "send",
  },
  "DELETE /api/games/{id}/seat/mute": {
    ...SHOWS_SEAT,
    name: "unmuteOpponent",
    summary: "See your opponent's messages again",
    rateLimit: "send",
  },
  "POST /api/games/{id}/seat/token": {
    name: "replaceToken",
    summary:
      "Replace a leaked seat link. Its player's key still opens the seat. The old token with the same Idempotency-Key gets the same answer again",
    auth: "seat",
    rateLimit: "send",
    idempotencyKey: "required",
    answers: { 200: SeatLink },
    problems: ["key_reused"],
  },
  "POST /api/games/{id}/seat/recovery": {
    name: "mailPlayerLink",
    summary: "Mail a link to all their games to this seat's player, if they have a confirmed address",
    auth: "seat",
    rateLimit: "link",
    heavy: true,
    answers: { 202: z.object({ minutes: z.int().meta({ description: "How long that link works." }) }) },
    problems: ["no_channel", "address_blocked"],
  },
} as const satisfies Contracts;
