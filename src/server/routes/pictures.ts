import { PICTURE_ROUTES } from "../../api/routes/pictures.ts";
import { excerpt } from "../../engine/errors.ts";
import {
  type Position,
  parseMove,
  parsePosition,
  play,
  positionAfter,
  type Color as Side,
} from "../../engine/index.ts";
import { markOf } from "../../engine/record/annotations.ts";
import { allThreats } from "../../engine/threats.ts";
import { DAY, SECOND } from "../../game/limits.ts";
import { orRefuse } from "../../game/problem.ts";
import type { Game } from "../../game/view.ts";
import { type Scene, trailOf } from "../../picture/drawing.ts";
import { overlayOf } from "../../picture/overlay.ts";
import { toPng } from "../../picture/png.ts";
import { toSvg } from "../../picture/svg.ts";
import { readSnapshot, revalidated } from "../http/game-cache.ts";
import { refuseRequest } from "../http/request.ts";
import { type Handler, resource } from "../http/resource.ts";

/** A position, after the move `text` if there is one. */
export function sceneOf(before: Position, text: string | undefined, side: Side): Scene {
  if (!text) return { position: before, orientation: side };
  const move = parseMove(before, text);
  return { position: play(before, move), orientation: side, trail: trailOf(before, move) };
}

type Render = (scene: Scene) => Promise<ArrayBuffer> | string;

const renderPng: Render = (scene) => toPng(scene).arrayBuffer();

const gamePicture =
  (render: Render): Handler<"GET /g/{id}.svg" | "GET /g/{id}.png"> =>
  async (c, { params: { id }, query }) => {
    const snapshot = await readSnapshot(c, id);
    const game: Game = JSON.parse(snapshot.json);
    const { ply = game.ply } = query;
    if (ply > game.ply) refuseRequest("ply", { count: game.ply });
    const moves = game.moves.slice(0, ply);
    const scene = (): Scene => sceneOf(positionAfter(game.start, moves.slice(0, -1)), moves.at(-1), query.orientation);
    return revalidated<string | ArrayBuffer>(c, snapshot, () => render(scene()), game.result ? DAY / SECOND : 0);
  };

const positionPicture =
  (render: Render): Handler<"GET /board.svg" | "GET /board.png"> =>
  async (_, { query }) => {
    const { move = "", arrows = "", cells = "", glyph = "" } = query;
    const before = orRefuse("invalid_request", {}, () => parsePosition(query.position));
    // In a query that was typed by hand, the + of `b3+b4-c5` arrives as a space.
    const typed = move.replace(/^(\w\d) (?=\w\d[-,])/, "$1+");
    const scene = orRefuse("illegal_move", { move: excerpt(move) }, () => sceneOf(before, typed, query.orientation));
    const judged = { move: typed ? parseMove(before, typed) : undefined, marks: [markOf(glyph) ?? 0] };
    const overlay = overlayOf({ ...judged, comment: `[%cal ${arrows}][%csl ${cells}]` }, query.orientation);
    const threats = query.threats === "true" ? allThreats(scene.position) : [];
    return {
      status: 200,
      body: await render({ ...scene, overlay, threats }),
      headers: { "cache-control": "public, max-age=31536000, immutable" },
    };
  };

export const pictureRoutes = resource(PICTURE_ROUTES, {
  "GET /g/{id}.svg": gamePicture(toSvg),
  "GET /g/{id}.png": gamePicture(renderPng),
  "GET /board.svg": positionPicture(toSvg),
  "GET /board.png": positionPicture(renderPng),
});
