import { z } from "@hono/zod-openapi";
import { excerpt } from "../../engine/errors.ts";
import {
  type Position,
  parseMove,
  parsePosition,
  play,
  positionAfter,
  type Color as Side,
  START,
} from "../../engine/index.ts";
import { DAY, SECOND } from "../../game/limits.ts";
import { orRefuse } from "../../game/problem.ts";
import type { Game } from "../../game/view.ts";
import { type Scene, trailOf } from "../../picture/drawing.ts";
import { toPng, warmUp } from "../../picture/png.ts";
import { toSvg } from "../../picture/svg.ts";
import { REQUEST_CAUSES } from "../../text/problems.ts";
import { type App, define } from "./define.ts";
import { readSnapshot } from "./lookup.ts";
import { refuseRequest } from "./request.ts";
import { revalidated } from "./respond.ts";
import { Color, MoveText, PositionText } from "./schemas.ts";

const FORMATS = [
  { extension: "svg", name: "Svg", type: "image/svg+xml", render: toSvg },
  {
    extension: "png",
    name: "Png",
    type: "image/png",
    render: async (scene: Scene) => (await toPng(scene)).arrayBuffer(),
  },
];

const orientation = Color.default("white");

/** A position, after the move `text` if there is one. */
function sceneOf(before: Position, text: string | undefined, side: Side): Scene {
  if (!text) return { position: before, orientation: side };
  const move = parseMove(before, text);
  return { position: play(before, move), orientation: side, trail: trailOf(before, move) };
}

export function pictureRoutes(app: App): void {
  // Cold, a first PNG would pass the Free plan's 10 ms of CPU. A Worker's start has a budget of its own.
  warmUp(sceneOf(parsePosition(START), "b2-b3", "white"));
  for (const { extension, name, type, render } of FORMATS) {
    define(
      app,
      {
        method: "get",
        path: `/g/{id}.${extension}`,
        name: `game${name}`,
        summary: "A picture of a game",
        query: z.object({ ply: z.coerce.number().int().min(0).optional(), orientation }),
        answers: { 200: type, 304: null },
      },
      async (c, { id, query }) => {
        const snapshot = await readSnapshot(c, id);
        const game: Game = JSON.parse(snapshot.json);
        const { ply = game.ply } = query;
        if (ply > game.ply) refuseRequest(c, REQUEST_CAUSES.ply, game.ply);
        const moves = game.moves.slice(0, ply);
        const scene = (): Scene =>
          sceneOf(positionAfter(game.start, moves.slice(0, -1)), moves.at(-1), query.orientation);
        return revalidated(c, snapshot, type, () => render(scene()), game.result ? DAY / SECOND : 0);
      },
    );

    define(
      app,
      {
        method: "get",
        path: `/board.${extension}`,
        name: `board${name}`,
        summary: "A picture of a position, after `move` if there is one",
        query: z.object({ position: PositionText.default(START), move: MoveText.optional(), orientation }),
        answers: { 200: type },
      },
      async (c, { query }) => {
        const { move = "" } = query;
        const before = orRefuse("invalid_request", {}, () => parsePosition(query.position));
        // In a query that was typed by hand, the + of `b3+b4-c5` arrives as a space.
        const typed = move.replace(/^(\w\d) (?=\w\d[-,])/, "$1+");
        const scene = orRefuse("illegal_move", { move: excerpt(move) }, () =>
          sceneOf(before, typed, query.orientation),
        );
        const headers = { "content-type": type, "cache-control": "public, max-age=31536000, immutable" };
        return c.body(await render(scene), 200, headers);
      },
    );
  }
}
