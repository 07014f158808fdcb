import * as z from "zod";

export const ProblemBody = z
  .object({
    type: z.string(),
    title: z.string(),
    status: z.int(),
    code: z.string(),
    detail: z.string().meta({ description: "In the language of Accept-Language, or else in English." }),
    facts: z
      .record(z.string(), z.union([z.string(), z.number()]))
      .meta({ description: "The values in `detail`, for a client that words it itself." }),
    cause: z.string().optional().meta({ description: "The engine's code, for a move, position or record." }),
    line: z.int().optional(),
    move: z.string().optional(),
  })
  .meta({ id: "Problem" });
export type ProblemBody = z.infer<typeof ProblemBody>;
