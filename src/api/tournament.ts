import * as z from "zod";
import { ID_PATTERN } from "../game/id.ts";
import { MAX_ENTRANTS, MIN_ENTRANTS } from "../game/limits.ts";
import { ChannelViews } from "./channels.ts";
import { Time, Title } from "./fields.ts";
import { Clock, Game, Rules, RulesRequest } from "./game.ts";

export const TournamentRequest = z.strictObject({
  name: Title,
  clock: Clock,
  rules: RulesRequest.meta({ description: "Vacation is allowed by default, and takebacks never." }),
  maxEntrants: z
    .int()
    .min(MIN_ENTRANTS)
    .max(MAX_ENTRANTS)
    .default(MAX_ENTRANTS)
    .meta({ description: "It starts when it is full." }),
  bots: z.boolean().default(false),
  public: z.boolean().default(false),
});
export type TournamentTerms = z.output<typeof TournamentRequest>;

export const EntrantId = z
  .string()
  .regex(ID_PATTERN)
  .meta({ description: "The same in every edition, and used nowhere else." });

export const Entrant = z.object({
  id: EntrantId,
  name: z.string(),
  bot: z.literal(true).optional(),
  left: z.literal(true).optional().meta({ description: "They left, or were removed, after the start." }),
});
export type Entrant = z.infer<typeof Entrant>;

const Status = z.enum(["open", "playing", "finished", "cancelled"]);

/** One edition, without its people. */
export const TournamentHead = z
  .object({
    id: z.string(),
    url: z.string(),
    name: z.string(),
    edition: z.int(),
    status: Status,
    clock: Clock,
    rules: Rules,
    entered: z.int(),
    maxEntrants: z.int(),
    bots: z.boolean(),
    public: z.boolean(),
    closesAt: Time.nullable().meta({ description: "When it is cancelled, unless it has started." }),
  })
  .meta({ id: "TournamentHead" });
export type TournamentHead = z.infer<typeof TournamentHead>;

const Standing = z.object({
  entrant: EntrantId,
  place: z.int(),
  points: z.number(),
  sonnebornBerger: z.number(),
  wins: z.int(),
});

const Pairing = z.object({
  id: z.string(),
  white: EntrantId,
  black: EntrantId,
  result: Game.shape.result.meta({ description: "Its reason is `aborted` if the game was cancelled." }),
});

export const Tournament = z
  .object({
    ...TournamentHead.shape,
    entrants: z.array(Entrant),
    groups: z.array(z.object({ standings: z.array(Standing), games: z.array(Pairing) })),
    ratings: z.array(z.object({ entrant: EntrantId, name: z.string(), rating: z.int(), games: z.int() })),
    editions: z.array(z.object({ edition: z.int(), status: Status, openedAt: Time })),
    you: z
      .object({ organiser: z.boolean(), entrant: EntrantId.nullable() })
      .optional()
      .meta({ description: "When it is read with a player's key." }),
    webhook: ChannelViews.shape.webhook.optional().meta({ description: "For its organiser alone." }),
  })
  .meta({ id: "Tournament" });
export type Tournament = z.infer<typeof Tournament>;

export const TournamentNames = z
  .record(z.string(), z.string())
  .optional()
  .meta({ description: "The names of the tournaments that this page's finished games were part of, by id." });
