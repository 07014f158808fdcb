import * as z from "zod";
import { ID_PATTERN } from "../game/id.ts";
import { GAMES_AT_ONCE, MAX_ENTRANTS, MIN_ENTRANTS, MIN_ROLLING_ENTRANTS } from "../game/limits.ts";
import { ChannelViews } from "./channels.ts";
import { MessageText, Time, Title } from "./fields.ts";
import { Clock, Game, Rules, RulesRequest } from "./game.ts";

const Format = z.enum(["groups", "rolling"]).meta({
  description: "In `groups`, the default, all play all. In `rolling`, whoever is free is paired.",
});

const EndsAt = z.iso.datetime({ offset: true }).meta({ description: "When a rolling edition pairs nobody more." });

export const TournamentRequest = z.strictObject({
  name: Title,
  clock: Clock,
  rules: RulesRequest.meta({ description: "Vacation is allowed by default, and takebacks never." }),
  maxEntrants: z
    .int()
    .min(MIN_ROLLING_ENTRANTS)
    .max(MAX_ENTRANTS)
    .default(MAX_ENTRANTS)
    .meta({ description: `Groups need ${MIN_ENTRANTS} or more, and start when they are full.` }),
  bots: z.boolean().default(false),
  public: z.boolean().default(false),
  format: Format.optional(),
  description: MessageText.optional(),
  quick: z.boolean().optional().meta({ description: "A rolling edition of quick games: a live event." }),
  gamesAtOnce: z
    .int()
    .min(1)
    .max(GAMES_AT_ONCE.most)
    .optional()
    .meta({ description: "If rolling: by default 2, or 1 if quick." }),
  endsAt: EndsAt.optional(),
});
export type TournamentTerms = z.output<typeof TournamentRequest>;

export const TournamentChanges = z.strictObject({
  name: Title.optional(),
  description: MessageText.optional(),
  clock: Clock.optional().meta({ description: "It applies to games that have not begun." }),
  endsAt: EndsAt.nullable().optional(),
});
export type TournamentChanges = z.output<typeof TournamentChanges>;

export const EntrantId = z
  .string()
  .regex(ID_PATTERN)
  .meta({ description: "The same in every edition, and used nowhere else." });

export const Entrant = z.object({
  id: EntrantId,
  name: z.string(),
  bot: z.literal(true).optional(),
  left: z.literal(true).optional().meta({ description: "They left, or were removed, after the start." }),
  removed: z.literal(true).optional().meta({ description: "It was the organiser who removed them." }),
  resting: z.boolean().optional().meta({ description: "In a rolling edition: they are not being paired." }),
});
export type Entrant = z.infer<typeof Entrant>;

const Status = z.enum(["open", "playing", "finished", "cancelled"]);

/** One edition, without its people. */
export const TournamentHead = z
  .object({
    id: z.string(),
    url: z.string(),
    name: z.string(),
    description: z.string(),
    format: Format,
    quick: z.literal(true).optional(),
    gamesAtOnce: z.int().optional(),
    endsAt: Time.nullable(),
    edition: z.int(),
    status: Status,
    clock: Clock,
    rules: Rules,
    entered: z.int(),
    maxEntrants: z.int(),
    bots: z.boolean(),
    public: z.boolean(),
    closesAt: Time.nullable().meta({ description: "When it is cancelled, unless it has started." }),
    organises: z.boolean().optional().meta({ description: "In a player's own list: they are its organiser." }),
  })
  .meta({ id: "TournamentHead" });
export type TournamentHead = z.infer<typeof TournamentHead>;

const Standing = z.object({
  entrant: EntrantId,
  place: z.int(),
  points: z.number(),
  sonnebornBerger: z.number(),
  wins: z.int(),
  games: z.int().optional().meta({ description: "In a rolling edition: those that count." }),
});

const Pairing = z.object({
  id: z.string(),
  white: EntrantId,
  black: EntrantId,
  result: Game.shape.result.meta({ description: "Its reason is `aborted` if the game was cancelled." }),
  void: z.literal(true).optional().meta({ description: "It counts for nobody's points." }),
});

export const Tournament = z
  .object({
    ...TournamentHead.shape,
    entrants: z.array(Entrant),
    groups: z.array(z.object({ standings: z.array(Standing), games: z.array(Pairing) })),
    ratings: z.array(z.object({ entrant: EntrantId, name: z.string(), rating: z.int(), games: z.int() })),
    editions: z.array(z.object({ edition: z.int(), status: Status, openedAt: Time })),
    you: z
      .object({
        organiser: z.boolean(),
        entrant: EntrantId.nullable(),
        others: z.array(EntrantId).optional().meta({ description: "Your other rows, if players have merged." }),
        removed: z.literal(true).optional().meta({ description: "The organiser has removed you." }),
        hasSharedName: z.literal(true).optional().meta({ description: "Your name was taken, and so has a number." }),
        restsBecause: z.enum(["asked", "time", "absent"]).optional(),
      })
      .optional()
      .meta({ description: "When it is read with a player's key." }),
    removed: z.array(Entrant).optional().meta({ description: "For its organiser: those who may not enter." }),
    code: z.string().optional().meta({ description: "For a live event's organiser: what people type to join." }),
    webhookEnded: z
      .literal(true)
      .optional()
      .meta({ description: "For its organiser: their new key ended the webhook." }),
    webhook: ChannelViews.shape.webhook.optional().meta({ description: "For its organiser alone." }),
  })
  .meta({ id: "Tournament" });
export type Tournament = z.infer<typeof Tournament>;

export const TournamentNames = z
  .record(z.string(), z.string())
  .optional()
  .meta({ description: "The names of the tournaments that this page's games were part of, by id." });

/** What a live event's WebSocket sends. It has nothing that is for one reader alone. */
export type TournamentMessage = { type: "tournament"; tournament: Tournament; now: number };
