import * as z from "zod";
import { Color, Time } from "./fields.ts";
import { Game, Offer } from "./game.ts";

/** The body of a standard webhook. */
export const Delivery = z
  .object({
    type: z.string().meta({ example: "game.moved" }),
    timestamp: Time,
    data: z.object({
      game: Game,
      color: Color.meta({ description: "The seat that this webhook belongs to." }),
      yourTurn: z.boolean(),
      url: z.string().meta({ description: "The game's public page." }),
      image: z
        .string()
        .meta({ description: "A PNG of the position after the event, from your side. It never changes." }),
      text: z.string().meta({ description: "The sentence that a chat would get, in the webhook's language." }),
      by: Color.nullable().optional(),
      move: z.string().optional(),
      conditional: z.boolean().optional(),
      message: z.string().optional(),
      offer: Offer.nullable().optional(),
      action: z.enum(["offered", "declined", "withdrawn"]).optional(),
      plies: z.int().optional(),
      rematch: z.string().optional(),
      reminder: z.enum(["half", "final", "nudge"]).optional(),
      to: Color.optional(),
    }),
  })
  .meta({ id: "Delivery" });
export type Delivery = z.infer<typeof Delivery>;
