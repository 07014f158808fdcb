import * as z from "zod";
import { ID } from "../game/id.ts";
import { Color } from "./fields.ts";
import { Game } from "./game.ts";

export const ArchiveQuery = z.object({
  cursor: z
    .string()
    .regex(new RegExp(`^\\d{1,15}-${ID}$`))
    .optional(),
  limit: z.coerce.number<number>().int().min(1).max(100).default(20),
});

export const ArchivePage = z.object({
  games: z.array(
    Game.pick({ id: true, players: true, result: true, ply: true, finishedAt: true, position: true }).extend({
      lastMove: z.string().nullable(),
    }),
  ),
  next: z.string().nullable(),
});
export type ArchivePage = z.infer<typeof ArchivePage>;

export const ReplayedGame = z.object({
  tags: z.record(z.string(), z.string()),
  start: z.string(),
  moves: z.array(z.string()),
  position: z.string(),
  result: z.object({ winner: Color.nullable(), reason: z.string() }).nullable(),
});
