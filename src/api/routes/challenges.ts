import * as z from "zod";
import { ID } from "../../game/id.ts";
import { Challenge, ChallengePage, ChallengeRequest } from "../challenge.ts";
import type { Contracts } from "../contract.ts";
import { Name } from "../fields.ts";
import { Joined } from "../seat.ts";

export const CHALLENGE_ROUTES = {
  "POST /api/challenges": {
    name: "createChallenge",
    summary: "Post a challenge, a link that many people can take; or invite one opponent",
    auth: "player",
    rateLimit: "challenge",
    idempotencyKey: "optional",
    body: ChallengeRequest,
    answers: { 201: z.object({ challenge: Challenge }) },
    problems: [
      "key_reused",
      "too_many_challenges",
      "name_is_link",
      "barred",
      "not_found",
      "challenge_refused",
      "invitation_waits",
    ],
  },
  "GET /api/challenges": {
    name: "listChallenges",
    summary: "List the public challenges that have room, newest first",
    query: z.object({
      cursor: z
        .string()
        .regex(new RegExp(`^\\d{1,15}-${ID}$`))
        .optional(),
      limit: z.coerce.number<number>().int().min(1).max(50).default(20),
      tournaments: z
        .enum(["true", "false"])
        .optional()
        .meta({ description: "Also bring the newest open tournaments." }),
    }),
    answers: { 200: ChallengePage },
  },
  "GET /api/challenges/{id}": {
    name: "getChallenge",
    summary: "Read a challenge",
    takesKey: true,
    answers: { 200: Challenge },
  },
  "DELETE /api/challenges/{id}": {
    name: "closeChallenge",
    summary: "Close your challenge, or withdraw your invitation. Its games go on",
    auth: "player",
    answers: { 200: Challenge },
  },
  "POST /api/challenges/{id}/accept": {
    name: "acceptChallenge",
    summary: "Take a challenge, which begins a game with its owner",
    takesKey: true,
    rateLimit: "challenge",
    idempotencyKey: "optional",
    body: z.strictObject({ name: Name.default(""), bot: z.boolean().default(false) }),
    answers: { 201: Joined },
    problems: [
      "key_reused",
      "challenge_full",
      "challenge_paused",
      "already_playing",
      "challenge_closed",
      "challenge_refused",
      "barred",
      "too_many_games",
    ],
  },
  "POST /api/challenges/{id}/decline": {
    name: "declineInvitation",
    summary: "Decline an invitation",
    auth: "player",
    answers: { 200: Challenge },
    problems: ["challenge_refused", "challenge_closed"],
  },
} as const satisfies Contracts;
