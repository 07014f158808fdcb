import * as z from "zod";
import type { Contracts } from "../contract.ts";
import { Time } from "../fields.ts";

export const OPERATOR_ROUTES = {
  "GET /api/health": {
    name: "health",
    summary: "Check that the Worker runs, that D1 answers, with its tables, and that moves can be stored",
    answers: { 200: z.object({ ok: z.literal(true), mail: z.boolean() }) },
    problems: ["internal"],
  },
  "GET /api/contact": {
    name: "getContact",
    summary: "Find where to report something to the site's operator",
    answers: { 200: z.object({ contact: z.string().nullable() }) },
  },
  "POST /api/outages": {
    name: "declareOutage",
    summary: "Give running clocks back a stretch of time, which ends now by default",
    auth: "operator",
    rateLimit: "send",
    body: z.strictObject({
      from: z.iso.datetime({ offset: true }),
      until: z.iso.datetime({ offset: true }).optional(),
    }),
    answers: { 200: z.object({ from: Time, until: Time }) },
    problems: ["bad_outage"],
  },
  "DELETE /api/games/{id}": {
    name: "takeDown",
    summary: "Take a game down, for good",
    auth: "operator",
    heavy: true,
    answers: {
      200: z.object({
        removed: z.string(),
        previous: z.string().nullable().meta({ description: "The game of which it was the rematch." }),
        rematch: z.string().nullable().meta({ description: "Its rematch, which stays, with the same names." }),
      }),
    },
  },
  "POST /api/challenges/{id}/takedown": {
    name: "takeDownChallenge",
    summary: "Close a challenge and erase its name",
    auth: "operator",
    body: z.strictObject({
      bar: z.boolean().optional().meta({ description: "Bars its player from challenges, or with false lifts that." }),
    }),
    answers: { 200: z.object({ removed: z.string() }) },
  },
} as const satisfies Contracts;
