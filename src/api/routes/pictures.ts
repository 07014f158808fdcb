import * as z from "zod";
import { START } from "../../engine/index.ts";
import type { Contracts } from "../contract.ts";
import { Color, MoveText, PositionText } from "../fields.ts";

const orientation = Color.default("white");

const OF_GAME = {
  summary: "A picture of a game",
  query: z.object({ ply: z.coerce.number<number>().int().min(0).optional(), orientation }),
} as const;

/** Few enough to be painted within a request's time. */
const drawings = (item: string, example: string): z.ZodOptional<z.ZodString> =>
  z
    .string()
    .regex(new RegExp(`^(${item}(,${item}){0,15})?$`))
    .describe(`Up to 16, each led by its colour (G, R, Y or B), as in ${example}`)
    .optional();

const OF_POSITION = {
  summary: "A picture of a position, after `move` if there is one",
  query: z.object({
    position: PositionText.default(START),
    move: MoveText.optional(),
    orientation,
    arrows: drawings("[GRYB][a-h][1-8][a-h][1-8]", "Gb2b3,Ra7a6"),
    cells: drawings("[GRYB][a-h][1-8]", "Gb3,Ra6"),
    threats: z
      .enum(["true", "false"])
      .optional()
      .meta({ description: "Marks each stack that can get out in one move." }),
    glyph: z.enum(["!", "?", "!!", "??", "!?", "?!"]).describe("The judgement of `move`").optional(),
  }),
  problems: ["illegal_move"],
} as const;

export const PICTURE_ROUTES = {
  "GET /g/{id}.svg": { ...OF_GAME, name: "gameSvg", answers: { 200: "image/svg+xml", 304: null } },
  "GET /g/{id}.png": { ...OF_GAME, name: "gamePng", answers: { 200: "image/png", 304: null } },
  "GET /board.svg": { ...OF_POSITION, name: "boardSvg", answers: { 200: "image/svg+xml" } },
  "GET /board.png": { ...OF_POSITION, name: "boardPng", answers: { 200: "image/png" } },
} as const satisfies Contracts;
