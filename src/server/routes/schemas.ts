import { z } from "@hono/zod-openapi";
import type * as Api from "../../api/index.ts";
import { COLORS } from "../../engine/index.ts";
import { MAX_CLOCK_SECONDS, MAX_MESSAGE_LENGTH, MAX_NAME_LENGTH, MIN_CLOCK_SECONDS } from "../../game/limits.ts";
import { OFFER_KINDS, REASONS } from "../../game/match.ts";
import { LANGUAGES } from "../../text/phrase.ts";
import type { REQUEST_CAUSES } from "../../text/problems.ts";

/** A message that `validate` puts into the caller's language. */
const cause = (key: keyof typeof REQUEST_CAUSES): { error: string } => ({ error: key });

/** Control characters, broken surrogates, and the marks that would reorder the text around them. */
const UNPRINTABLE = /[\p{Cc}\p{Cs}\u2028\u2029\u202a-\u202e\u2066-\u2069]/u;

export const Color = z.enum(COLORS);
export const Token = z.string().max(100);
export const MoveText = z.string().max(100).meta({ example: "b2-b3" });
export const PositionText = z.string().max(400);
export const Count = z.int().min(0).max(100_000);
export const Name = z
  .string()
  .trim()
  .max(MAX_NAME_LENGTH)
  .refine((name) => !UNPRINTABLE.test(name), cause("plainText"));
export const MessageText = z
  .string()
  .trim()
  .max(MAX_MESSAGE_LENGTH)
  .refine((text) => !UNPRINTABLE.test(text.replace(/[\r\n\t]/g, "")), cause("plainText"));

const seconds = (least: number): z.ZodInt => z.int().min(least).max(MAX_CLOCK_SECONDS);
export const Clock = z
  .union(
    [
      z.strictObject({ perMove: seconds(MIN_CLOCK_SECONDS) }),
      z.strictObject({ bank: seconds(MIN_CLOCK_SECONDS), increment: seconds(0) }),
    ],
    cause("clock"),
  )
  .meta({ description: "In seconds." });

function isTimeZone(timeZone: string): boolean {
  try {
    return !!new Intl.DateTimeFormat("en", { timeZone });
  } catch {
    return false;
  }
}

export const LOCALE = {
  lang: z.enum(LANGUAGES).optional().meta({ description: "By default, from Accept-Language." }),
  timeZone: z.string().max(64).refine(isTimeZone, cause("timeZone")).default("UTC").meta({ example: "Europe/Paris" }),
};

export const WebhookFormat = z.enum(["standard", "discord", "slack"]);

const Time = z.iso.datetime();
const bySide = <Value extends z.ZodType>(value: Value): z.ZodObject<Record<"white" | "black", Value>> =>
  z.object({ white: value, black: value });

const GameObject = z.object({
  id: z.string(),
  version: z.int().meta({ description: "Grows with every public change." }),
  status: z.enum(["waiting", "playing", "finished"]),
  players: bySide(z.object({ name: z.string() }).nullable()),
  start: z.string(),
  position: z.string(),
  turn: Color,
  ply: z.int(),
  takebacks: z.int(),
  moves: z.array(z.string()),
  legalMoves: z.array(z.string()),
  listed: z.boolean(),
  clock: Clock.nullable(),
  deadline: Time.nullable(),
  banks: bySide(z.number()).nullable().meta({ description: "Seconds in each bank when the turn began." }),
  pausedUntil: bySide(Time.nullable()),
  offer: z.object({ id: z.string(), kind: z.enum(OFFER_KINDS), by: Color }).nullable(),
  result: z.object({ winner: Color.nullable(), reason: z.enum(REASONS) }).nullable(),
  createdAt: Time,
  finishedAt: Time.nullable(),
  previous: z.string().nullable(),
  rematch: z.string().nullable(),
});

export const Game: z.ZodType<Api.Game> = GameObject.meta({ id: "Game" });

const Link = z.object({ token: z.string(), url: z.string() });
export const SeatLink = Link.extend({ color: Color });
export const Joined: z.ZodType<Api.Joined> = z.object({ game: Game, seat: SeatLink });
export const Created: z.ZodType<Api.Created> = z.object({ game: Game, seat: SeatLink, invite: Link });

const Health = z.object({
  enabled: z.boolean(),
  last: z
    .object({
      ok: z.boolean(),
      since: Time,
      failure: z
        .object({ cause: z.enum(["status", "timeout", "network", "mail", "unsubscribed"]), status: z.int().optional() })
        .optional(),
    })
    .nullable(),
  dropped: z.int().meta({ description: "Events lost to a full backlog." }),
});

export const Seat: z.ZodType<Api.SeatView> = z
  .object({
    color: Color,
    invite: Link.nullable(),
    conditionals: z.array(z.array(z.string())),
    messages: z.array(z.object({ by: Color, text: z.string(), ply: z.int(), at: Time })),
    vacationLeft: z.int().meta({ description: "In seconds." }),
    rematch: SeatLink.extend({ id: z.string() }).nullable(),
    canEmail: z.boolean(),
    webhook: Health.extend({ host: z.string(), format: WebhookFormat }).nullable(),
    email: Health.extend({ address: z.string(), confirmed: z.boolean(), remindersOnly: z.boolean() }).nullable(),
    push: Health.nullable(),
  })
  .meta({ id: "Seat" });

export const ArchivePage: z.ZodType<Api.ArchivePage> = z.object({
  games: z.array(GameObject.pick({ id: true, players: true, result: true, ply: true, finishedAt: true })),
  next: z.string().nullable(),
});

export const Problem = z
  .object({
    type: z.string(),
    title: z.string(),
    status: z.int(),
    code: z.string(),
    detail: z.string().meta({ description: "In English or French, by Accept-Language." }),
    cause: z.string().optional().meta({ description: "The engine's code, for a move, position or record." }),
    line: z.int().optional(),
    move: z.string().optional(),
  })
  .meta({ id: "Problem" });

export const Delivery = z
  .object({
    type: z.string().meta({ example: "game.moved" }),
    timestamp: Time,
    data: z.object({
      game: Game,
      color: Color.meta({ description: "The seat that this webhook belongs to." }),
      yourTurn: z.boolean(),
      by: Color.nullable().optional(),
      move: z.string().optional(),
      conditional: z.boolean().optional(),
      message: z.string().optional(),
      offer: GameObject.shape.offer.optional(),
      action: z.enum(["offered", "declined", "withdrawn"]).optional(),
      plies: z.int().optional(),
      rematch: z.string().optional(),
      reminder: z.enum(["half", "final", "nudge"]).optional(),
      to: Color.optional(),
    }),
  })
  .meta({ id: "Delivery" });
