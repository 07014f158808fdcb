import * as z from "zod";
import { BackupPage, ObjectPart, Restored, Workload } from "../backup.ts";
import type { Contracts } from "../contract.ts";

const cursor = z.string().max(100).optional().meta({ description: "The `next` of the page before." });
const next = z.string().nullable();

export const BACKUP_ROUTES = {
  "GET /api/backup": {
    auth: "operator",
    name: "backUp",
    heavy: true,
    summary: "Read a page of all that the site stores, secrets included",
    query: z.object({ cursor }),
    answers: { 200: z.object({ page: BackupPage, next }) },
  },
  "POST /api/backup": {
    auth: "operator",
    name: "restoreBackup",
    heavy: true,
    summary:
      "Put back a page of a backup, leaving alone what the site has. Send the tables, the pages of former players from last to first, the players, the tournaments, then the rooms",
    query: z.object({
      site: z
        .url({ protocol: /^https?$/ })
        .optional()
        .meta({ description: "The address for links, if not this one." }),
    }),
    // Format 2 kept all of a player's seats in one document, which could reach 2 MB before it is escaped.
    raw: { type: "application/octet-stream", limit: 8_000_000 },
    answers: { 200: Restored },
  },
  "GET /api/status": {
    auth: "operator",
    name: "getStatus",
    summary: "Read how much mail went today, and what is misconfigured",
    answers: {
      200: z.object({
        mail: z.object({ on: z.boolean(), today: z.int(), limit: z.int().nullable() }),
        misconfigured: z.array(z.string()),
      }),
    },
  },
  "GET /api/status/{part}": {
    auth: "operator",
    name: "listWorkloads",
    heavy: true,
    summary: "Read what a page of rooms, players or tournaments still has to deliver",
    params: z.object({ part: ObjectPart }),
    query: z.object({ cursor }),
    answers: { 200: z.object({ workloads: z.array(Workload.extend({ id: z.string() })), next }) },
  },
} as const satisfies Contracts;
