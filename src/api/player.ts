import * as z from "zod";
import { ID, ID_PATTERN } from "../game/id.ts";
import type { GameSummary } from "../game/summary.ts";
import { Challenge } from "./challenge.ts";
import { ChannelViews, PlayerPushView } from "./channels.ts";
import { Color, Link, Time } from "./fields.ts";
import { Game, type Same } from "./game.ts";
import { OpponentId, Score } from "./opponent.ts";
import { TournamentHead, TournamentNames } from "./tournament.ts";

export const GameId = z.string().regex(ID_PATTERN);

const Vacation = z.object({
  until: Time,
  short: z
    .array(z.object({ id: z.string(), until: Time.nullable() }))
    .meta({ description: "The games whose clocks run before then, and until when they are paused, if at all." }),
});

const Notified = z.boolean().meta({ description: "Whether any channel is on, to tell the player of their turn." });

export const PlayerView = z
  .object({
    name: z.string(),
    gamesInProgress: z.int(),
    challenges: z.array(Challenge).meta({ description: "Those that are open or full, and those that closed lately." }),
    invitations: z.array(Challenge).meta({ description: "Those that the player has sent lately." }),
    vacation: Vacation.nullable(),
    muted: z.array(z.string()).meta({ description: "The games that the player's channels do not hear of." }),
    blocked: z
      .array(z.object({ game: z.string(), name: z.string() }))
      .meta({ description: "The opponents whom the player has blocked, each known by a game." }),
    pending: z.boolean().meta({ description: "Whether a change is still on its way to some of the games." }),
    notified: Notified,
    canEmail: z.boolean(),
    ...ChannelViews.shape,
    push: PlayerPushView.nullable(),
  })
  .meta({ id: "Player" });
export type PlayerView = z.infer<typeof PlayerView>;

export const PlayerLink = z.object({ key: z.string(), url: z.string() });
export type PlayerLink = z.infer<typeof PlayerLink>;

export const MyGame = Game.pick({
  id: true,
  version: true,
  status: true,
  players: true,
  position: true,
  turn: true,
  ply: true,
  takebacks: true,
  clock: true,
  quick: true,
  deadline: true,
  pausedUntil: true,
  offer: true,
  result: true,
  finishedAt: true,
  previous: true,
  rematch: true,
  tournament: true,
})
  .extend({
    color: Color,
    yourTurn: z.boolean(),
    unread: z.int().meta({ description: "How many messages the player has not read." }),
    lastMove: z.string().nullable(),
    opponent: z
      .object({ id: OpponentId, blocked: z.literal(true).optional() })
      .nullable()
      .meta({ description: "Null if the other seat has no player." }),
    score: Score.nullable().meta({ description: "The player's against that opponent, in their other games." }),
    lost: z
      .boolean()
      .meta({ description: "An earlier release took the seat from this player when its link was replaced." }),
    seat: Link.nullable().meta({
      description: "A link to this one seat. Null if it is lost, and from 90 days after the game's end.",
    }),
  })
  .meta({ id: "MyGame" });
export type MyGame = z.infer<typeof MyGame>;

/** A list shows whole summaries, so the type checker holds each of their fields to the schema. */
export type HeldToSchema = Same<
  keyof GameSummary,
  keyof Omit<MyGame, "color" | "yourTurn" | "unread" | "opponent" | "score" | "lost" | "seat">
>;

export const WaitingGame = z.object({ id: z.string(), color: Color, version: z.int() });
export type WaitingGame = z.infer<typeof WaitingGame>;

export const MyGamesQuery = z.object({
  cursor: z
    .string()
    .regex(new RegExp(`^\\d{15}-${ID}-[wb]$`))
    .optional(),
  limit: z.coerce.number<number>().int().min(1).max(100).default(50),
  status: Game.shape.status.optional(),
  opponent: OpponentId.optional(),
  color: Color.optional(),
  outcome: Score.keyof().optional(),
  game: GameId.optional(),
  watching: GameId.optional().meta({ description: "A game that you follow live. Its row may be a moment behind." }),
  challenges: z
    .enum(["true", "false"])
    .optional()
    .meta({ description: "Also bring challenges and tournaments, to spare a request." }),
});

export const MyGames = z.object({
  name: z.string(),
  mutes: z.literal(true).optional().meta({ description: "The player has muted someone." }),
  notified: Notified,
  channelsOff: z
    .array(z.enum(["webhook", "email", "push"]))
    .meta({ description: "Those that a failure has turned off." }),
  games: z.array(MyGame),
  tournamentNames: TournamentNames,
  progress: z.int().optional().meta({ description: "With `challenges`: how many puzzles and lessons are done." }),
  next: z.string().nullable(),
  challenges: z
    .object({
      own: z.array(Challenge).meta({ description: "Those that are not closed." }),
      public: z.array(Challenge).meta({ description: "The first of other people's." }),
      received: z.array(Challenge).meta({ description: "The invitations that wait for the player." }),
      withdrawn: z.array(Challenge).meta({ description: "Those that their senders took back just now." }),
      closed: z.array(Challenge).meta({ description: "Their own challenges that closed without their asking." }),
      sent: z.array(Challenge).meta({ description: "Their own that wait, or were declined or lapsed just now." }),
    })
    .optional(),
  tournaments: z
    .object({
      own: z.array(TournamentHead),
      public: z.array(TournamentHead),
    })
    .optional()
    .meta({
      description: "With `challenges`: those that the player has a part in, and the first open ones of others.",
    }),
});
export type MyGames = z.infer<typeof MyGames>;

export const MAX_LESSONS = 100;
const MAX_PUZZLES = 5000;

export const Progress = z.strictObject({
  puzzles: z.array(z.int().min(0).lt(MAX_PUZZLES)).max(MAX_PUZZLES).meta({ description: "Those solved, from 0." }),
  lessons: z.array(z.string().max(40)).max(MAX_LESSONS).meta({ description: "The names of those passed." }),
});
export type Progress = z.infer<typeof Progress>;

const ByColor = z.object({ white: Score, black: Score });

export const Totals = ByColor.extend({
  months: z
    .array(ByColor.extend({ month: z.string().meta({ example: "2027-01" }) }))
    .meta({ description: "The last twelve months in which a game ended, the latest first, in UTC." }),
}).meta({ description: "How the player's games ended, by the colour that they had. Aborted games do not count." });
export type Totals = z.infer<typeof Totals>;

export const TakenIn = z.object({
  taken: z.array(z.object({ id: z.string(), color: Color })).meta({ description: "With the rematches that followed." }),
  refused: z.array(
    z.object({
      id: z.string(),
      code: z
        .string()
        .meta({ description: "`unauthorized`, `seat_has_player`, `not_found`, `removed` or `too_many_games`." }),
    }),
  ),
});
export type TakenIn = z.infer<typeof TakenIn>;
