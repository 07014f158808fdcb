import type { Game } from "../../api/index.ts";
import { ARCHIVE_ROUTES } from "../../api/routes/archive.ts";
import { decodeRecord, formatPosition, lineFrom, parseRecords } from "../../engine/index.ts";
import { orRefuse } from "../../game/problem.ts";
import { recordOf } from "../../game/record.ts";
import { exportGames, listGames } from "../db/games.ts";
import { tournamentNamesOf } from "../db/tournaments.ts";
import { type Context, originOf } from "../http/request.ts";
import { type Answer, resource } from "../http/resource.ts";
import { gameUrl } from "../links.ts";

export async function recordsOf(c: Context, games: Game[]): Promise<string[]> {
  const names = await tournamentNamesOf(c.env.DB, games);
  return games.map((game) => recordOf(game, gameUrl(originOf(c), game.id), names?.[game.tournament?.id ?? ""]));
}

/** One page of an export, which leads to the next by its `Link` header. */
export function recordPage(
  c: Context,
  fileName: string,
  records: string[],
  next: string | null,
): Answer<"GET /api/archive/export"> {
  const query = new URLSearchParams({ ...(c.var.query as object), cursor: next ?? "" });
  query.sort();
  const headers = {
    "content-disposition": `attachment; filename="${fileName}.pgn"`,
    ...(next && { link: `<${originOf(c)}${c.req.path}?${query}>; rel="next"` }),
  };
  return { status: 200, body: records.join("\n"), headers };
}

export const archiveRoutes = resource(ARCHIVE_ROUTES, {
  "GET /api/archive": async (c, { query }) => ({
    status: 200,
    body: await listGames(c.env.DB, query.limit, query.cursor),
  }),

  "GET /api/archive/export": async (c, { query }) => {
    const [games, next] = await exportGames(c.env.DB, query.limit, query.cursor);
    return recordPage(c, "gounki-archive", await recordsOf(c, games), next);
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
