import * as z from "zod";
import { MAX_RECORD_LENGTH } from "../../engine/index.ts";
import { ArchivePage, ArchiveQuery, ReplayedGame } from "../archive.ts";
import { type Contracts, type RateGroup, SHORT_PAGE } from "../contract.ts";

const byLength = ({ limit }: { limit: number }): RateGroup => (limit > SHORT_PAGE ? "list" : "read");

export const ARCHIVE_ROUTES = {
  "GET /api/archive": {
    name: "listArchive",
    rateLimit: byLength,
    summary: "List the listed games, newest first",
    query: ArchiveQuery,
    answers: { 200: ArchivePage },
  },
  "GET /api/archive/export": {
    name: "exportArchive",
    heavy: true,
    rateLimit: byLength,
    summary:
      'The listed games as records, a page at a time, and fewer than `limit` if they are long. A Link header with rel="next" leads on',
    query: ArchiveQuery,
    answers: { 200: "text/plain" },
  },
  "POST /api/replay": {
    name: "replay",
    heavy: true,
    summary: "Read a file in Portable Gounki Notation. Nothing is stored",
    rateLimit: "replay",
    raw: { type: "application/octet-stream", limit: MAX_RECORD_LENGTH },
    answers: { 200: z.object({ games: z.array(ReplayedGame) }) },
    problems: ["invalid_record"],
  },
} as const satisfies Contracts;
