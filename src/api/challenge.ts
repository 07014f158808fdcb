import * as z from "zod";
import { COLORS } from "../engine/index.ts";
import { MAX_CHALLENGE_GAMES } from "../game/limits.ts";
import { Time } from "./fields.ts";
import { ChosenRules, Clock, RulesRequest } from "./game.ts";

const OwnerColor = z.enum([...COLORS, "random"]).meta({ description: "The owner's." });

export const ChallengeRequest = z.strictObject({
  clock: Clock,
  rules: RulesRequest,
  color: OwnerColor.default("random"),
  maxGames: z.int().min(1).max(MAX_CHALLENGE_GAMES).default(5).meta({ description: "In progress at a time." }),
  public: z.boolean().default(false),
  bot: z.boolean().default(false),
});
export type ChallengeTerms = z.output<typeof ChallengeRequest>;

export const Challenge = z
  .object({
    id: z.string(),
    url: z.string(),
    name: z.string().meta({ description: "The owner's, when the challenge was made." }),
    clock: Clock,
    rules: ChosenRules,
    color: OwnerColor,
    maxGames: z.int(),
    games: z.int().meta({ description: "In progress." }),
    public: z.boolean(),
    bot: z.boolean(),
    status: z.enum(["open", "full", "paused", "closed"]).meta({ description: "`paused` during its owner's vacation." }),
    closedBecause: z.enum(["owner", "away", "timeouts", "operator"]).nullable(),
    createdAt: Time,
  })
  .meta({ id: "Challenge" });
export type Challenge = z.infer<typeof Challenge>;

export const ChallengePage = z.object({ challenges: z.array(Challenge), next: z.string().nullable() });
export type ChallengePage = z.infer<typeof ChallengePage>;
