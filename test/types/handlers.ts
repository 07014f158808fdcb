// Run by the type checker alone, which fails if a line that is marked as an error is accepted.
import type { Game, Json, SeatView } from "../../src/api/index.ts";
import { OPERATOR_ROUTES } from "../../src/api/routes/operator.ts";
import { type Handler, resource } from "../../src/server/http/resource.ts";

declare const game: Game;
declare const gameJson: Json<Game>;
declare const seatJson: Json<SeatView>;

export const moves: Handler<"POST /api/games/{id}/moves">[] = [
  () => ({ status: 200, body: game }),
  () => ({ status: 200, body: gameJson }),
  // @ts-expect-error: a status that the contract lacks
  () => ({ status: 201, body: game }),
  // @ts-expect-error: a field of the wrong type
  () => ({ status: 200, body: { ...game, ply: "1" } }),
  // @ts-expect-error: missing fields
  () => ({ status: 200, body: { id: game.id } }),
  // @ts-expect-error: the JSON of something else
  () => ({ status: 200, body: seatJson }),
  // @ts-expect-error: text that nobody vouches for
  () => ({ status: 200, body: "{}" }),
  // @ts-expect-error: a field that the request lacks
  (_, { body }) => ({ status: 200, body: body.game }),
];

// @ts-expect-error: a contract with no handler
resource(OPERATOR_ROUTES, { "GET /api/health": () => ({ status: 200, body: { ok: true, mail: false } }) });
