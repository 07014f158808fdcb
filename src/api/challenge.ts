import * as z from "zod";
import { COLORS } from "../engine/index.ts";
import { MAX_CHALLENGE_GAMES } from "../game/limits.ts";
import { fault, Time } from "./fields.ts";
import { ChosenRules, Clock, PiecesGiven, RulesRequest } from "./game.ts";
import { Opponent, OpponentId } from "./opponent.ts";
import { TournamentHead } from "./tournament.ts";

const OwnerColor = z.enum([...COLORS, "random"]).meta({ description: "The owner's." });

const Terms = z.strictObject({
  clock: Clock.nullable().meta({ description: "In seconds. Only an invitation may have none." }),
  rules: RulesRequest,
  color: OwnerColor.default("random"),
  maxGames: z.int().min(1).max(MAX_CHALLENGE_GAMES).default(5).meta({ description: "In progress at a time." }),
  public: z.boolean().default(false),
  bot: z.boolean().default(false),
  quick: z.boolean().optional().meta({ description: "Only an invitation may be for a quick game." }),
  odds: PiecesGiven.optional().meta({ description: "Only in an invitation: how many pieces its owner plays without." }),
});
export type ChallengeTerms = z.output<typeof Terms>;

export const ChallengeRequest = Terms.extend({
  opponent: OpponentId.optional().meta({ description: "Makes it an invitation: for one game, and this person alone." }),
})
  .refine(({ clock, opponent }) => clock || opponent, { ...fault("clock"), path: ["clock"] })
  .refine(({ quick, odds, opponent }) => opponent || !(quick || odds), fault("onlyInvitation"))
  .refine(({ quick, clock }) => clock || !quick, fault("quickWithoutClock"));

/** `taken` is for a wish or an invitation that has given its game, and `crossed` for an invitation that met another. */
const CLOSINGS = ["owner", "away", "timeouts", "operator", "taken", "declined", "lapsed", "crossed"] as const;

export const Challenge = z
  .object({
    id: z.string(),
    url: z.string(),
    kind: z
      .enum(["wish", "invitation"])
      .optional()
      .meta({ description: "Either gives one game. A wish is what Find leaves, and an invitation is for one person." }),
    name: z.string().meta({ description: "The owner's." }),
    clock: Terms.shape.clock,
    rules: ChosenRules,
    quick: z.literal(true).optional(),
    odds: Terms.shape.odds,
    color: OwnerColor,
    maxGames: z.int(),
    games: z.int().meta({ description: "In progress." }),
    public: z.boolean(),
    bot: z.boolean(),
    status: z.enum(["open", "full", "paused", "closed"]).meta({ description: "`paused` during its owner's vacation." }),
    closedBecause: z.enum(CLOSINGS).nullable(),
    createdAt: Time,
    closedAt: Time.optional(),
    opponent: Opponent.optional().meta({ description: "In a player's own lists: the other person of an invitation." }),
    own: z.literal(true).optional().meta({ description: "When it is read with its owner's key." }),
    game: z.string().optional().meta({ description: "When it is read with a key: that player's game from it." }),
  })
  .meta({ id: "Challenge" });
export type Challenge = z.infer<typeof Challenge>;

export const ChallengePage = z.object({
  challenges: z.array(Challenge),
  next: z.string().nullable(),
  tournaments: z.array(TournamentHead).optional(),
});
export type ChallengePage = z.infer<typeof ChallengePage>;
