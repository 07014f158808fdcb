import * as z from "zod";
import { ID_PATTERN } from "../game/id.ts";

/** The operator's token opens every seat through a backup, so it must be beyond guessing. */
export const SHORTEST_OPERATOR_TOKEN = 20;

/** The parts of a backup that hold Durable Objects. The others hold the rows of a table. */
export const ObjectPart = z.enum(["rooms", "players", "tournaments"]);
export type ObjectPart = z.infer<typeof ObjectPart>;

/** The last part of a backup holds players too: those who have ended lately, each after their successors. */
export const FORMER_PLAYERS = "former_players";

/** How many objects a page holds. */
export const OBJECTS_A_PAGE = 20;
export const ROWS_A_PAGE = 50;

/** A page may end with the largest object, which is a tournament at all its limits, of about 8 MB. */
export const MAX_PAGE_BYTES = 20_000_000;

/** `json` stays text on its way through the Worker, which has no CPU time to parse it. */
const SavedObject = z.object({ id: z.string().regex(ID_PATTERN), json: z.string() });
export type SavedObject = z.infer<typeof SavedObject>;

const SavedRow = z.record(z.string(), z.union([z.string(), z.number(), z.null()]));
export type SavedRow = z.infer<typeof SavedRow>;

export const BackupPage = z.object({
  format: z.int(),
  part: z.string().meta({
    description: "`rooms`, `players`, `tournaments` and `former_players` have objects, and the other tables rows.",
  }),
  savedAt: z.int().meta({ description: "Milliseconds since the epoch." }),
  objects: z.array(SavedObject).max(OBJECTS_A_PAGE),
  rows: z.array(SavedRow).max(ROWS_A_PAGE),
});
export type BackupPage = z.infer<typeof BackupPage>;

export const Restored = z.object({
  written: z.int(),
  kept: z.int().meta({ description: "How many the site had already, and were left as they are." }),
  rebuilt: z.int().optional().meta({ description: "How many rows were left for their games to write." }),
});
export type Restored = z.infer<typeof Restored>;

export const StoredBackup = z.object({
  id: z.int(),
  startedAt: z.iso.datetime(),
  chunks: z.int(),
  bytes: z.int().meta({ description: "Its size, gzipped." }),
  isOfLostSite: z.boolean().meta({ description: "The site has lost its objects since, and has not been restored." }),
});
export type StoredBackup = z.infer<typeof StoredBackup>;

export const BackupReport = z.object({
  stored: z.array(StoredBackup).meta({ description: "The latest comes first." }),
  isUnderWay: z.boolean(),
  isOverdue: z.boolean(),
});
export type BackupReport = z.infer<typeof BackupReport>;

export const Workload = z.object({
  status: z.enum(["waiting", "playing", "finished"]).optional().meta({ description: "Only a room has one." }),
  isMissing: z.literal(true).optional().meta({ description: "D1 lists it, but the object is gone." }),
  backlog: z.int().meta({ description: "Tasks that are overdue, or wait behind one that is failing." }),
  failing: z.array(z.object({ lane: z.string(), attempts: z.int() })),
});
export type Workload = z.infer<typeof Workload>;
