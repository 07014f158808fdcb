import * as z from "zod";

export const ProblemBody = z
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
export type ProblemBody = z.infer<typeof ProblemBody>;
