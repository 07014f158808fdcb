import * as z from "zod";
import { MAX_LINE_PLIES, MAX_LINES } from "../../game/limits.ts";
import type { Contracts } from "../contract.ts";
import { ExploredChanges, ExploredSaved, ExploredView } from "../explored.ts";
import { Count, MessageText, MoveText } from "../fields.ts";
import { SeatLink, SeatView } from "../seat.ts";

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
    budget: "send",
    problems: ["game_over", "seat_taken"],
  },
  "PUT /api/games/{id}/conditionals": {
    ...SHOWS_SEAT,
    name: "setConditionals",
    summary: "Set your conditional moves: lines from the present position, each ending with your reply",
    budget: "send",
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
    budget: "send",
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
    budget: "explore",
    body: ExploredChanges,
    answers: { 200: ExploredSaved },
    problems: ["stale", "illegal_move"],
  },
  "POST /api/games/{id}/messages": {
    ...SHOWS_SEAT,
    name: "sendMessage",
    summary: "Send your opponent a message",
    budget: "send",
    retryKey: "optional",
    body: z.strictObject({ text: MessageText.min(1) }),
    problems: ["message_limit"],
  },
  "POST /api/games/{id}/seat/token": {
    name: "replaceToken",
    summary: "Replace a leaked seat link. The old token with the same key gets the same answer again",
    auth: "seat",
    budget: "send",
    retryKey: "required",
    answers: { 200: SeatLink },
  },
} as const satisfies Contracts;
