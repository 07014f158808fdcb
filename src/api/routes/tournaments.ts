import * as z from "zod";
import { MAX_EDITIONS } from "../../game/limits.ts";
import { ArchiveQuery } from "../archive.ts";
import type { Contracts } from "../contract.ts";
import { Name } from "../fields.ts";
import { Entrant, EntrantId, Tournament, TournamentChanges, TournamentHead, TournamentRequest } from "../tournament.ts";
import { CHANNEL_ROUTES } from "./channels.ts";

const EditionQuery = z.object({
  edition: z.coerce
    .number<number>()
    .int()
    .min(1)
    .max(MAX_EDITIONS)
    .optional()
    .meta({ description: "By default the latest, or the one in progress if the latest was cancelled." }),
});

const Entered = z.object({ tournament: Tournament, entrant: Entrant });

const BY_ORGANISER = { auth: "player", answers: { 200: Tournament } } as const;

const ABOUT_ENTRANT = {
  ...BY_ORGANISER,
  params: z.object({ entrant: EntrantId }),
  problems: ["not_organiser", "removed"],
} as const;

/** Each edition can begin hundreds of games. */
const OPENS_EDITION = {
  auth: "player",
  rateLimit: "challenge",
  weight: 5,
  answers: { 201: z.object({ tournament: Tournament }) },
} as const;

type WebhookRoute = Extract<keyof typeof CHANNEL_ROUTES, `${string} /webhook${string}`>;

/** A tournament's webhook is set as a player's is. */
const likePlayers = <Route extends WebhookRoute>(route: Route) =>
  ({
    ...BY_ORGANISER,
    ...CHANNEL_ROUTES[route],
    name: CHANNEL_ROUTES[route].name.replace("%", "Tournament"),
    summary: CHANNEL_ROUTES[route].summary.replace("%", "the tournament's"),
    problems: ["not_organiser", "removed", "bad_destination", "no_channel"],
  }) as Omit<typeof BY_ORGANISER, keyof (typeof CHANNEL_ROUTES)[Route]> & (typeof CHANNEL_ROUTES)[Route];

export const TOURNAMENT_ROUTES = {
  "POST /api/tournaments": {
    ...OPENS_EDITION,
    name: "createTournament",
    summary: "Create a tournament, which is open for entries. Its organiser need not play",
    idempotencyKey: "optional",
    body: TournamentRequest,
    problems: ["key_reused", "too_many_tournaments", "name_is_link", "barred"],
  },
  "GET /api/tournaments/{id}": {
    name: "getTournament",
    summary: "Read an edition of a tournament, with its table and the ratings",
    takesKey: true,
    query: EditionQuery,
    answers: { 200: Tournament, 304: null },
    problems: ["removed"],
  },
  "PATCH /api/tournaments/{id}": {
    ...BY_ORGANISER,
    name: "changeTournament",
    summary: "Correct the name, the description, the clock or the end",
    rateLimit: "send",
    body: TournamentChanges,
    problems: ["not_organiser", "name_is_link", "tournament_ended", "barred", "removed"],
  },
  "GET /api/tournaments/{id}/live": {
    name: "watchTournament",
    summary:
      'Follow a live event by WebSocket. To be paired, send {"type": "auth", "token": your key, "visible": true}, and "ping" every few seconds',
    answers: { 101: null },
    problems: ["upgrade_required", "removed"],
  },
  "GET /api/codes/{code}": {
    name: "findTournament",
    summary: "Find a live event by its code",
    params: z.object({ code: z.string().max(20) }),
    answers: { 200: TournamentHead },
    problems: ["not_found"],
  },
  "GET /api/tournaments/{id}/record": {
    name: "exportTournament",
    summary: 'An edition\'s games as records, a page at a time. A Link header with rel="next" leads on',
    heavy: true,
    rateLimit: "history",
    query: EditionQuery.extend({
      cursor: z
        .string()
        .regex(/^\d{1,4}$/)
        .optional(),
      limit: ArchiveQuery.shape.limit,
    }),
    answers: { 200: "text/plain" },
    problems: ["removed"],
  },
  "POST /api/tournaments/{id}/entrants": {
    name: "enterTournament",
    summary: "Enter the latest edition",
    auth: "player",
    rateLimit: "join",
    body: z.strictObject({ name: Name.default(""), bot: z.boolean().default(false) }),
    answers: { 200: Entered, 201: Entered },
    problems: [
      "tournament_full",
      "tournament_started",
      "tournament_cancelled",
      "tournament_ended",
      "entrant_removed",
      "no_bots",
      "too_many_games",
      "too_many_tournaments",
      "name_is_link",
      "barred",
      "removed",
    ],
  },
  "DELETE /api/tournaments/{id}/entrants/{entrant}": {
    ...ABOUT_ENTRANT,
    name: "removeEntrant",
    summary: "Leave, or as the organiser remove someone. In groups that have started, that ends their unfinished games",
    query: EditionQuery.extend({
      ifOpen: z.literal("true").optional().meta({ description: "Refuses if the edition has started." }),
    }),
    problems: ["not_organiser", "tournament_started", "removed"],
  },
  "PATCH /api/tournaments/{id}/entrants/{entrant}": {
    ...ABOUT_ENTRANT,
    name: "renameEntrant",
    summary: "Change your name in the latest edition. Games that have begun keep theirs",
    rateLimit: "send",
    body: z.strictObject({ name: Name }),
    problems: ["not_allowed", "not_organiser", "name_is_link", "tournament_ended", "removed"],
  },
  "DELETE /api/tournaments/{id}/entrants/{entrant}/removal": {
    ...ABOUT_ENTRANT,
    name: "allowEntrant",
    summary: "Let someone whom you removed enter again",
  },
  "PUT /api/tournaments/{id}/entrants/{entrant}/rest": {
    ...ABOUT_ENTRANT,
    name: "rest",
    summary: "Stop being paired in a rolling edition. Games in progress go on",
    problems: ["not_organiser", "not_allowed", "removed"],
  },
  "DELETE /api/tournaments/{id}/entrants/{entrant}/rest": {
    ...ABOUT_ENTRANT,
    name: "endRest",
    summary: "Be paired again",
    problems: ["not_organiser", "not_allowed", "removed"],
  },
  "PUT /api/tournaments/{id}/organiser": {
    ...BY_ORGANISER,
    name: "handOver",
    summary: "Make an entrant the organiser, in your place",
    rateLimit: "send",
    body: z.strictObject({ entrant: EntrantId }),
    problems: ["not_organiser", "no_player", "barred", "removed"],
  },
  "POST /api/tournaments/{id}/finish": {
    ...BY_ORGANISER,
    name: "finishTournament",
    summary: "Pair nobody more in a rolling edition. It is finished when its last game is",
    problems: ["not_organiser", "not_allowed", "not_started", "removed"],
  },
  "POST /api/tournaments/{id}/start": {
    ...BY_ORGANISER,
    name: "startTournament",
    summary: "Start the latest edition. A repeat changes nothing",
    rateLimit: "create",
    problems: ["too_few_entrants", "tournament_cancelled", "not_organiser", "barred", "removed"],
  },
  "POST /api/tournaments/{id}/cancel": {
    ...BY_ORGANISER,
    name: "cancelTournament",
    summary: "Cancel an edition that has not started",
    problems: ["tournament_started", "not_organiser", "removed"],
  },
  "POST /api/tournaments/{id}/editions": {
    ...OPENS_EDITION,
    name: "openEdition",
    summary: "Open the next edition for entries, under the same link",
    problems: ["tournament_open", "too_many_editions", "too_many_tournaments", "not_organiser", "barred", "removed"],
  },
  "PUT /api/tournaments/{id}/webhook": likePlayers("PUT /webhook"),
  "PATCH /api/tournaments/{id}/webhook": likePlayers("PATCH /webhook"),
  "DELETE /api/tournaments/{id}/webhook": likePlayers("DELETE /webhook"),
  "POST /api/tournaments/{id}/webhook/test": likePlayers("POST /webhook/test"),
  "POST /api/tournaments/{id}/webhook/enable": likePlayers("POST /webhook/enable"),
  "POST /api/tournaments/{id}/takedown": {
    name: "takeDownTournament",
    summary: "Remove a tournament for good, or only one entrant's name. Its games stay",
    auth: "operator",
    body: z.strictObject({
      entrant: EntrantId.optional(),
      bar: z
        .boolean()
        .optional()
        .meta({ description: "Also bars that entrant, or else the organiser. `false` lifts their bar." }),
    }),
    answers: {
      200: z.object({
        removed: z.string(),
        barred: z
          .boolean()
          .optional()
          .meta({ description: "The `bar` that was set. It is absent if there is no player to bar." }),
      }),
    },
  },
} as const satisfies Contracts;
