import * as z from "zod";
import { MAX_CLOCK_SECONDS } from "../../game/limits.ts";
import { OFFER_KINDS } from "../../game/match.ts";
import { ANSWERS } from "../../game/offers.ts";
import type { Contracts } from "../contract.ts";
import { Count, MessageText, MoveText, Name } from "../fields.ts";
import { Game } from "../game.ts";

const CHANGES_GAME = { auth: "seat", answers: { 200: Game } } as const;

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
      offerDraw: z
        .boolean()
        .optional()
        .meta({ description: "Past the limit on offers, the move is played without one." }),
    }),
    problems: ["stale", "not_your_turn", "game_over", "illegal_move", "message_limit"],
  },
  "POST /api/games/{id}/resign": { ...CHANGES_GAME, name: "resign", summary: "Resign", problems: ["game_over"] },
  "POST /api/games/{id}/abort": {
    ...CHANGES_GAME,
    name: "abort",
    summary: "Call the game off, before both sides have moved",
    problems: ["game_over", "abort_too_late"],
  },
  "POST /api/games/{id}/offers": {
    ...CHANGES_GAME,
    name: "offer",
    summary: "Offer a draw, a takeback or a rematch",
    budget: "send",
    body: z.strictObject({ kind: z.enum(OFFER_KINDS) }),
    problems: [
      "game_over",
      "not_started",
      "not_finished",
      "offer_pending",
      "offer_limit",
      "nothing_to_take_back",
      "rematch_exists",
    ],
  },
  "POST /api/games/{id}/offers/{offer}/{answer}": {
    ...CHANGES_GAME,
    name: "answerOffer",
    summary: "Accept or decline the opponent's offer, or withdraw your own",
    params: z.object({ offer: z.string().max(40), answer: z.enum(ANSWERS) }),
    problems: ["offer_gone"],
  },
  "PUT /api/games/{id}/pause": {
    ...CHANGES_GAME,
    name: "pause",
    summary: "Pause your clock for so many seconds from now, or for all the vacation that is left",
    budget: "send",
    body: z.strictObject({ seconds: z.int().min(1).max(MAX_CLOCK_SECONDS).optional() }),
    problems: ["game_over", "not_started", "no_clock", "no_vacation"],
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
    budget: "send",
    body: z.strictObject({ name: Name }),
  },
  "DELETE /api/games/{id}/seat/name": {
    ...CHANGES_GAME,
    name: "blankName",
    summary: "Blank your name, in the archive too",
  },
} as const satisfies Contracts;
