import * as z from "zod";
import { ID_PATTERN } from "../game/id.ts";
import { Time } from "./fields.ts";

export const OpponentId = z
  .string()
  .regex(ID_PATTERN)
  .meta({ description: "It means something to this player alone." });

export const Score = z.object({ won: z.int(), drawn: z.int(), lost: z.int() });
export type Score = z.infer<typeof Score>;

export const Opponent = z
  .object({
    id: OpponentId,
    name: z.string().meta({ description: "As in your last game together, or as it was when you muted them." }),
    bot: z.literal(true).optional(),
    ...Score.shape,
    playing: z.int(),
    metAt: Time.meta({ description: "When a game between you last began or ended." }),
    muted: z.boolean(),
    blocked: z.boolean(),
  })
  .meta({ id: "Opponent", description: "The counts are the caller's, and leave out aborted games." });
export type Opponent = z.infer<typeof Opponent>;
