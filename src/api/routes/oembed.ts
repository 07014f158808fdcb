import * as z from "zod";
import type { Contracts } from "../contract.ts";

const Size = z.coerce.number<number>().int().min(1).optional();

export const OEMBED_ROUTES = {
  "GET /oembed": {
    name: "oembed",
    summary: "oEmbed for the address of a game, or of a framed record",
    query: z.object({
      url: z.string().max(16_000),
      maxwidth: Size,
      maxheight: Size,
      format: z.string().default("json"),
    }),
    answers: {
      200: z.object({
        version: z.literal("1.0"),
        type: z.literal("rich"),
        title: z.string(),
        html: z.string(),
        width: z.int(),
        height: z.int(),
        provider_name: z.string(),
        provider_url: z.string(),
        thumbnail_url: z.string().optional(),
        thumbnail_width: z.int().optional(),
        thumbnail_height: z.int().optional(),
      }),
    },
    problems: ["not_found", "removed", "unsupported_format"],
  },
} as const satisfies Contracts;
