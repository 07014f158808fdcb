import type * as z from "zod";
import { ARCHIVE_ROUTES } from "./archive.ts";
import { BACKUP_ROUTES } from "./backup.ts";
import { CHALLENGE_ROUTES } from "./challenges.ts";
import { channelRoutesOf, PUSH_ROUTES } from "./channels.ts";
import { GAME_ROUTES } from "./games.ts";
import { MAIL_ROUTES } from "./mail.ts";
import { OEMBED_ROUTES } from "./oembed.ts";
import { OPERATOR_ROUTES } from "./operator.ts";
import { OPPONENT_ROUTES } from "./opponents.ts";
import { PICTURE_ROUTES } from "./pictures.ts";
import { PLAY_ROUTES, SEAT_ROUTES } from "./play.ts";
import { KEY_COOKIE_ROUTES, PLAYER_ROUTES } from "./players.ts";
import { TOURNAMENT_ROUTES } from "./tournaments.ts";

/** The routes under the tags that the OpenAPI document gives them. */
export const ROUTES_BY_TAG = {
  Games: { ...GAME_ROUTES, ...PLAY_ROUTES, ...SEAT_ROUTES },
  Players: { ...PLAYER_ROUTES, ...KEY_COOKIE_ROUTES, ...OPPONENT_ROUTES },
  Challenges: CHALLENGE_ROUTES,
  Tournaments: TOURNAMENT_ROUTES,
  Notifications: { ...channelRoutesOf("game"), ...channelRoutesOf("player"), ...PUSH_ROUTES, ...MAIL_ROUTES },
  Archive: ARCHIVE_ROUTES,
  Embedding: { ...PICTURE_ROUTES, ...OEMBED_ROUTES },
  Operator: { ...OPERATOR_ROUTES, ...BACKUP_ROUTES },
};

const { Games, Players, Challenges, Tournaments, Notifications, Archive, Embedding, Operator } = ROUTES_BY_TAG;

export const ROUTES = {
  ...Games,
  ...Players,
  ...Challenges,
  ...Tournaments,
  ...Notifications,
  ...Archive,
  ...Embedding,
  ...Operator,
};

export type Routes = typeof ROUTES;
export type Route = keyof Routes;

/** The routes whose contracts fit a shape, such as `{ auth: "seat" }`. */
export type RouteWith<Shape> = { [R in Route]: Routes[R] extends Shape ? R : never }[Route];

type NamesIn<Path> = Path extends `${string}{${infer Name}}${infer Rest}` ? Name | NamesIn<Rest> : never;

export type ParamsOf<R extends Route> = Routes[R] extends { params: infer Schema }
  ? Omit<Record<NamesIn<R>, string>, keyof z.output<Schema>> & z.output<Schema>
  : Record<NamesIn<R>, string>;

export type BodyOf<R extends Route> = Routes[R] extends { body: infer Schema } ? z.input<Schema> : never;

/** What a caller gives. */
export type RequestOf<R extends Route> = ([NamesIn<R>] extends [never] ? { params?: never } : { params: ParamsOf<R> }) &
  (Routes[R] extends { auth: string }
    ? { token: string }
    : Routes[R] extends { takesKey: true }
      ? { token?: string }
      : { token?: never }) &
  (Routes[R] extends { body: infer Schema } ? { body: z.input<Schema> } : { body?: never }) &
  (Routes[R] extends { query: infer Schema } ? { query: z.input<Schema> } : { query?: never });

type JsonIn<Answers> = Answers extends unknown ? z.output<Extract<Answers[keyof Answers], z.ZodType>> : never;

/** The JSON that a caller gets, unless it is refused. */
export type AnswerOf<R extends Route> = JsonIn<Routes[R]["answers"]>;
