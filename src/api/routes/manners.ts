import * as z from "zod";
import type { Contracts } from "../contract.ts";
import { PlayerView } from "../player.ts";
import { SHOWS_SEAT } from "./seat.ts";

const SHOWS_PLAYER = { auth: "player", budget: "send", answers: { 200: PlayerView } } as const;

/** What can be done about an unpleasant opponent. */
export const MANNERS_ROUTES = {
  "PUT /api/games/{id}/seat/mute": {
    ...SHOWS_SEAT,
    name: "muteOpponent",
    summary: "Keep your opponent's messages from your seat and from all your channels. They are not told",
    budget: "send",
  },
  "DELETE /api/games/{id}/seat/mute": {
    ...SHOWS_SEAT,
    name: "unmuteOpponent",
    summary: "See your opponent's messages again",
    budget: "send",
  },
  "PUT /api/me/blocked/{id}": {
    ...SHOWS_PLAYER,
    name: "blockOpponent",
    summary: "Block your opponent in this game from your challenges",
    problems: ["not_found", "no_player", "too_many_blocked"],
  },
  "DELETE /api/me/blocked/{id}": {
    ...SHOWS_PLAYER,
    name: "unblockOpponent",
    summary: "Let your opponent in this game take your challenges again",
  },
  "GET /api/contact": {
    name: "getContact",
    summary: "Find where to report something to the site's operator",
    answers: { 200: z.object({ contact: z.string().nullable() }) },
  },
} as const satisfies Contracts;
