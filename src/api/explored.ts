import * as z from "zod";
import { MAX_EXPLORED_PLIES, MAX_LINE_CHANGES } from "../game/limits.ts";
import { LINE_CHANGES } from "../game/lines.ts";
import { Count, MoveText } from "./fields.ts";

export const ExploredView = z.object({
  after: z.array(z.string()).meta({ description: "The game's moves, which the lines follow." }),
  lines: z.array(z.array(z.string())),
  revision: z.int().meta({ description: "Rises with each save that changes something." }),
});
export type ExploredView = z.infer<typeof ExploredView>;

export const ExploredSaved = ExploredView.extend({
  skipped: z.int().meta({ description: "How many lines were not added, for lack of room." }),
});
export type ExploredSaved = z.infer<typeof ExploredSaved>;

const Change = z.strictObject({
  id: z.string().min(1).max(36).meta({ description: "Unique to this change, so that a repeat is harmless." }),
  type: z.enum(LINE_CHANGES).meta({ description: "`remove` deletes the line's last move, and all that follows it." }),
  line: z.array(MoveText).min(1).max(MAX_EXPLORED_PLIES),
});

export const ExploredChanges = z.strictObject({
  changes: z.array(Change).max(MAX_LINE_CHANGES),
  ply: Count.meta({ description: "Where the lines start. The game may have moved on since." }),
  takebacks: Count.default(0),
});
