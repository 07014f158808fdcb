import { ARCHIVE_ROUTES } from "../../api/routes/archive.ts";
import { decodeRecord, formatPosition, lineFrom, parseRecords } from "../../engine/index.ts";
import { orRefuse } from "../../game/problem.ts";
import { recordOf } from "../../game/record.ts";
import { exportGames, listGames } from "../db/games.ts";
import { originOf } from "../http/request.ts";
import { resource } from "../http/resource.ts";
import { gameUrl } from "../links.ts";

export const archiveRoutes = resource(ARCHIVE_ROUTES, {
  "GET /api/archive": async (c, { query }) => ({
    status: 200,
    body: await listGames(c.env.DB, query.limit, query.cursor),
  }),

  "GET /api/archive/export": async (c, { query }) => {
    const origin = originOf(c);
    const [games, next] = await exportGames(c.env.DB, query.limit, query.cursor);
    const records = games.map((game) => recordOf(game, gameUrl(origin, game.id)));
    const headers = {
      "content-disposition": 'attachment; filename="gounki-archive.pgn"',
      ...(next && { link: `<${origin}/api/archive/export?cursor=${next}&limit=${query.limit}>; rel="next"` }),
    };
    return { status: 200, body: records.join("\n"), headers };
  },

  "POST /api/replay": (_, { bytes }) => {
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
    return { status: 200, body: { games } };
  },
});
