import { z } from "@hono/zod-openapi";
import { decodeRecord, formatPosition, lineFrom, MAX_RECORD_LENGTH, parseRecords } from "../../engine/index.ts";
import { orRefuse } from "../../game/problem.ts";
import { recordOf } from "../../game/record.ts";
import { CURSOR_PATTERN, exportGames, listGames } from "../db/games.ts";
import { gameUrl } from "../links.ts";
import { type App, define } from "./define.ts";
import { RECORD_TYPE } from "./games.ts";
import { originOf } from "./request.ts";
import { ArchivePage, Color } from "./schemas.ts";

const Page = z.object({
  cursor: z.string().regex(CURSOR_PATTERN).optional(),
  limit: z.coerce.number().int().min(1).max(100).default(20),
});

const ReadGame = z.object({
  tags: z.record(z.string(), z.string()),
  start: z.string(),
  moves: z.array(z.string()),
  position: z.string(),
  result: z.object({ winner: Color.nullable(), reason: z.string() }).nullable(),
});

export function archiveRoutes(app: App): void {
  define(
    app,
    {
      method: "get",
      path: "/api/archive",
      name: "listArchive",
      summary: "List the listed games, newest first",
      query: Page,
      answers: { 200: ArchivePage },
    },
    async (c, { query }) => c.json(await listGames(c.env.DB, query.limit, query.cursor)),
  );

  define(
    app,
    {
      method: "get",
      path: "/api/archive/export",
      name: "exportArchive",
      summary: 'The listed games as records, a page at a time. A Link header with rel="next" leads on',
      query: Page,
      answers: { 200: "text/plain" },
    },
    async (c, { query }) => {
      const origin = originOf(c);
      const [games, next] = await exportGames(c.env.DB, query.limit, query.cursor);
      if (next) c.header("link", `<${origin}/api/archive/export?cursor=${next}&limit=${query.limit}>; rel="next"`);
      const records = games.map((game) => recordOf(game, gameUrl(origin, game.id)));
      const disposition = 'attachment; filename="gounki-archive.pgn"';
      return c.body(records.join("\n"), 200, { "content-type": RECORD_TYPE, "content-disposition": disposition });
    },
  );

  define(
    app,
    {
      method: "post",
      path: "/api/replay",
      name: "replay",
      summary: "Read a file in Portable Gounki Notation. Nothing is stored",
      budget: "replay",
      raw: { type: "application/octet-stream", limit: MAX_RECORD_LENGTH },
      answers: { 200: z.object({ games: z.array(ReadGame) }) },
      problems: ["invalid_record"],
    },
    (c, { bytes }) => {
      const records = orRefuse("invalid_record", {}, () => parseRecords(decodeRecord(bytes)));
      const games = records.map(({ tags, root, result }) => {
        const line = lineFrom(root);
        const moves = line.slice(1).map(({ text }) => text);
        return {
          tags,
          start: formatPosition(root.position),
          moves,
          position: formatPosition(line.at(-1)!.position),
          result,
        };
      });
      return c.json({ games });
    },
  );
}
