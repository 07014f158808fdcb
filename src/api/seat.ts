import * as z from "zod";
import { OFFER_KINDS, OFFER_OUTCOMES } from "../game/match.ts";
import { ChannelViews } from "./channels.ts";
import { Color, Link, Time } from "./fields.ts";
import { Game } from "./game.ts";

export const SeatLink = Link.extend({ color: Color });
export type SeatLink = z.infer<typeof SeatLink>;

export const Joined = z.object({ game: Game, seat: SeatLink });
export type Joined = z.infer<typeof Joined>;

export const Created = Joined.extend({
  invite: Link.nullable().meta({ description: "It is null against the computer or a crowd." }),
});
export type Created = z.infer<typeof Created>;

const Message = z.object({ by: Color, text: z.string(), ply: z.int(), at: Time });
export type Message = z.infer<typeof Message>;

const SeatNews = z
  .object({
    played: z.array(z.string()).optional().meta({ description: "The conditional moves that were played for you." }),
    linesDropped: z.literal(true).optional().meta({ description: "A takeback dropped your conditional lines." }),
    offers: z.partialRecord(z.enum(OFFER_KINDS), z.enum(OFFER_OUTCOMES)).optional(),
    abortedBy: Color.optional(),
  })
  .meta({ description: "What has happened since you last moved by hand." });

export const SeatView = z
  .object({
    color: Color,
    invite: Link.nullable(),
    mailedInvites: z
      .array(z.object({ address: z.string(), status: z.enum(["sending", "delayed", "sent", "failed", "declined"]) }))
      .optional()
      .meta({ description: "Where the open invite was mailed. `sent` means that the mail service took it." }),
    conditionals: z.array(z.array(z.string())),
    note: z.string().meta({ description: "Your private note." }),
    noteRevision: z.int().meta({ description: "Rises with each change of the note." }),
    messages: z.array(Message),
    unread: z.int().meta({ description: "How many of your opponent's last messages you have not read." }),
    news: SeatNews.optional(),
    opponentMuted: z.boolean().meta({ description: "If so, `messages` has only your own." }),
    opponentMutedAs: z.string().optional().meta({ description: "The name to show in place of a muted opponent's." }),
    opponentBlocked: z.literal(true).optional(),
    vacationLeft: z.int().meta({ description: "In seconds." }),
    rematch: SeatLink.extend({ id: z.string() }).nullable(),
    hasPlayer: z.boolean().meta({ description: "Whether the seat is in a player's list." }),
    canEmail: z.boolean(),
    ...ChannelViews.shape,
  })
  .meta({ id: "Seat" });
export type SeatView = z.infer<typeof SeatView>;

/** What a game's WebSocket sends. */
export type LiveMessage =
  /** `now` is the server's time, in epoch milliseconds. */
  | { type: "game"; game: Game; now?: number }
  | { type: "seat"; seat: SeatView }
  /** Only a seat's socket that says whether it is `visible` is told this. */
  | { type: "presence"; opponent: boolean; now: number };
