import * as z from "zod";
import { MAX_CLOCK_SECONDS, MAX_VOTE_SECONDS, MIN_CLOCK_SECONDS, VOTES_PER_NETWORK } from "../game/limits.ts";
import type * as match from "../game/match.ts";
import { COMPUTER_LEVELS, OFFER_KINDS, OFFER_OUTCOMES, REASONS } from "../game/match.ts";
import { MAX_ODDS } from "../game/odds.ts";
import type * as view from "../game/view.ts";
import { Color, fault, Time } from "./fields.ts";

const seconds = (least: number): z.ZodInt => z.int().min(least).max(MAX_CLOCK_SECONDS);
export const Clock = z
  .union(
    [
      z.strictObject({ perMove: seconds(MIN_CLOCK_SECONDS) }),
      z.strictObject({ bank: seconds(MIN_CLOCK_SECONDS), increment: seconds(0) }),
    ],
    fault("clock"),
  )
  .meta({ description: "In seconds." });

export const Rules = z
  .object({
    abort: z.boolean(),
    takeback: z.boolean(),
    vacation: z.boolean(),
    rematch: z.boolean(),
    chat: z.boolean(),
    warnings: z.boolean().meta({ description: "Pages and mails mark a threat to get out." }),
  })
  .meta({ description: "What the game allows. What it forbids is refused with `not_allowed`." });

/** The rules that whoever makes a game may choose. */
export const ChosenRules = Rules.pick({ takeback: true, vacation: true, chat: true, warnings: true });

export const RulesRequest = z
  .strictObject(ChosenRules.partial().shape)
  .optional()
  .meta({ description: "All are true by default, and a rematch keeps them." });

export const Offer = z.object({ id: z.string(), kind: z.enum(OFFER_KINDS), by: Color });
const EndedOffer = Offer.extend({ outcome: z.enum(OFFER_OUTCOMES), ply: z.int() });
const Result = z.object({
  winner: Color.nullable(),
  reason: z.enum(REASONS),
  removed: Color.optional().meta({ description: "The colour whose removal from the tournament ended the game." }),
  late: Color.optional().meta({ description: "In an aborted game, the colour that did not move in time." }),
});

export const ComputerLevel = z
  .int()
  .min(1)
  .max(COMPUTER_LEVELS.length)
  .meta({ description: "The level of the site's own computer." }) as unknown as z.ZodType<
  match.ComputerLevel,
  match.ComputerLevel
>;

export const PiecesGiven = z.int().min(1).max(MAX_ODDS);

const VoteSeconds = z.int().min(MIN_CLOCK_SECONDS).max(MAX_VOTE_SECONDS);
const VotesPerNetwork = z.int().min(1).max(VOTES_PER_NETWORK.most);

export const CrowdRequest = z
  .strictObject({
    seconds: VoteSeconds.optional().meta({
      description: "How long a vote lasts from its first ballot. Without it, only the author closes a vote.",
    }),
    votesPerNetwork: VotesPerNetwork.default(VOTES_PER_NETWORK.usual),
  })
  .meta({ description: "Whoever comes plays the other side, by voting. The game has no clock and no invite." });

const Tally = z.array(z.object({ move: z.string(), count: z.int() }));

const Crowd = z.object({
  color: Color,
  seconds: VoteSeconds.optional(),
  votesPerNetwork: VotesPerNetwork,
  votes: Tally.meta({ description: "This turn's, with the leading move first." }),
  closesAt: Time.nullable(),
  tallies: z.array(Tally).optional().meta({ description: "How each vote ended, once the game is over." }),
});

const bySide = <Value extends z.ZodType>(value: Value): z.ZodObject<Record<"white" | "black", Value>> =>
  z.object({ white: value, black: value });

export const Game = z
  .object({
    id: z.string(),
    version: z.int().meta({ description: "Grows with every public change." }),
    status: z.enum(["waiting", "playing", "finished"]),
    players: bySide(
      z
        .object({
          name: z.string(),
          bot: z.literal(true).optional(),
          computer: ComputerLevel.optional(),
          crowd: z.literal(true).optional(),
        })
        .nullable(),
    ),
    start: z.string(),
    position: z.string(),
    turn: Color,
    ply: z.int(),
    takebacks: z.int(),
    moves: z.array(z.string()),
    moveTimes: z.array(z.int()).optional().meta({
      description: "Seconds from `createdAt` to each move. It ends with `moves`, and lacks those of earlier releases.",
    }),
    legalMoves: z.array(z.string()),
    listed: z.boolean(),
    clock: Clock.nullable(),
    rules: Rules,
    quick: z.literal(true).optional().meta({ description: "It has no deadline until both players are there." }),
    odds: z.object({ by: Color, pieces: PiecesGiven }).optional(),
    crowd: Crowd.optional(),
    deadline: Time.nullable(),
    credited: z.int().optional().meta({ description: "Seconds that this turn's clock got back after outages." }),
    unavailable: z.literal(true).optional().meta({ description: "Only while the site cannot take moves." }),
    banks: bySide(z.number()).nullable().meta({ description: "Seconds in each bank when the turn began." }),
    pausedUntil: bySide(Time.nullable()),
    offer: Offer.nullable(),
    lastOffer: EndedOffer.nullable().meta({
      description: "What became of the last offer, and at which ply, until the next is made.",
    }),
    earlierOffers: z.array(EndedOffer).optional().meta({ description: "Recent answers that came before `lastOffer`." }),
    result: Result.nullable(),
    createdAt: Time,
    finishedAt: Time.nullable(),
    previous: z.string().nullable(),
    rematch: z.string().nullable(),
    tournament: z.object({ id: z.string(), edition: z.int() }).nullable(),
  })
  .meta({ id: "Game" });
export type Game = z.infer<typeof Game>;

/** Compiles only if each of the two types fits the other. */
export type Same<Ours extends Theirs, Theirs extends Back, Back = Ours> = Ours;

/** game/ knows nothing of the API and has types of its own, which the type checker holds to the schemas here. */
export type HeldToSchemas = [
  Same<Required<Game>, Required<view.Game>>,
  Same<z.infer<typeof Clock>, match.Clock>,
  Same<Required<z.infer<typeof Offer>>, Required<match.Offer>>,
  Same<Required<z.infer<typeof Result>>, Required<match.Result>>,
];
