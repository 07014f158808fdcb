import * as z from "zod";
import { BackupPage, BackupReport, MAX_PAGE_BYTES, ObjectPart, Restored, Workload } from "../backup.ts";
import type { Contracts } from "../contract.ts";

const cursor = z.string().max(100).optional().meta({ description: "The `next` of the page before." });
const next = z.string().nullable();

const Progress = z.object({ isDone: z.boolean().meta({ description: "Call again until this is true." }) });

export const BACKUP_ROUTES = {
  "GET /api/backup": {
    auth: "operator",
    name: "backUp",
    heavy: true,
    summary: "Read a page of all that the site stores, secrets included",
    query: z.object({ cursor }),
    answers: { 200: z.object({ page: BackupPage, next }) },
  },
  "GET /api/backup/stored": {
    auth: "operator",
    name: "listStoredBackups",
    summary: "List the backups that the site has made by itself",
    answers: { 200: BackupReport },
  },
  "GET /api/backup/stored/{backup}/{chunk}": {
    auth: "operator",
    name: "getStoredChunk",
    summary: "Read a chunk of one, counted from 0. It is gzipped, and has one page a line",
    params: z.object({ backup: z.coerce.number().int(), chunk: z.coerce.number().int() }),
    answers: { 200: "application/gzip" },
    problems: ["not_found"],
  },
  "PUT /api/backup/restore": {
    auth: "operator",
    name: "beginRestore",
    heavy: true,
    summary: "Close the site for a restore, or find how far that restore has come",
    body: z.strictObject({
      backup: z.string().min(1).max(100).meta({ description: "Any name for the backup, such as its checksum." }),
      format: z.int().min(0).meta({ description: "That of its pages." }),
    }),
    answers: { 200: Progress.extend({ pagesLoaded: z.int() }) },
    problems: ["other_restore"],
  },
  "POST /api/backup": {
    auth: "operator",
    name: "restoreBackup",
    heavy: true,
    summary:
      "Put back a page of a backup while the site is closed, leaving alone what the site has. Send the tables, the pages of former players from last to first, the players, the tournaments, then the rooms",
    query: z.object({
      site: z
        .url({ protocol: /^https?$/ })
        .optional()
        .meta({ description: "The address for links, if not this one." }),
      number: z.coerce.number().int().optional().meta({ description: "How many pages came before this one." }),
    }),
    raw: { type: "application/octet-stream", limit: MAX_PAGE_BYTES },
    answers: { 200: Restored },
    problems: ["no_restore"],
  },
  "POST /api/backup/restore/finish": {
    auth: "operator",
    name: "finishRestore",
    heavy: true,
    summary: "Open the site once every page is back, and start the games that the backup lacked",
    answers: { 200: Progress },
    problems: ["no_restore"],
  },
  "DELETE /api/backup/restore": {
    auth: "operator",
    name: "abandonRestore",
    heavy: true,
    summary: "Remove what an unfinished restore has put back, and open the site",
    answers: { 200: Progress },
  },
  "GET /api/status": {
    auth: "operator",
    name: "getStatus",
    summary: "Read how much mail went today, how the backups stand, and what is misconfigured",
    answers: {
      200: z.object({
        mail: z.object({ on: z.boolean(), today: z.int(), limit: z.int().nullable() }),
        backups: BackupReport,
        restoringSince: z.iso.datetime().nullable().meta({ description: "The site is closed for a restore." }),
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
