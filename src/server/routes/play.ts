import { PLAY_ROUTES } from "../../api/routes/play.ts";
import type { Command } from "../../game/commands.ts";
import type { Fresh } from "../../game/offers.ts";
import type { SeatInput } from "../http/game-cache.ts";
import { command } from "../http/game-cache.ts";
import type { Context } from "../http/request.ts";
import { type Answer, resource } from "../http/resource.ts";
import { randomId, randomToken } from "../secrets.ts";

const fresh = (): Fresh => ({ id: randomId(), tokens: { white: randomToken(), black: randomToken() } });

async function play(
  c: Context,
  { params, token }: SeatInput,
  order: Command,
): Promise<Answer<keyof typeof PLAY_ROUTES>> {
  return { status: 200, body: (await command(c, params.id, token, order)).json };
}

export const playRoutes = resource(PLAY_ROUTES, {
  "POST /api/games/{id}/moves": (c, input) => play(c, input, { type: "move", ...input.body }),
  "POST /api/games/{id}/resign": (c, input) => play(c, input, { type: "resign" }),
  "POST /api/games/{id}/abort": (c, input) => play(c, input, { type: "abort" }),
  "POST /api/games/{id}/offers": (c, input) => play(c, input, { type: "offer", kind: input.body.kind, fresh: fresh() }),
  "POST /api/games/{id}/offers/{offer}/{answer}": (c, input) => {
    const { offer, answer } = input.params;
    return play(c, input, { type: "answer", offer, answer, fresh: fresh() });
  },
  "PUT /api/games/{id}/pause": (c, input) => play(c, input, { type: "pause", seconds: input.body.seconds }),
  "DELETE /api/games/{id}/pause": (c, input) => play(c, input, { type: "resume" }),
  "DELETE /api/games/{id}/invite": (c, input) => play(c, input, { type: "cancelInvite" }),
  "DELETE /api/games/{id}/seat/name": (c, input) => play(c, input, { type: "rename", name: "" }),
  "PUT /api/games/{id}/seat/name": (c, input) => play(c, input, { type: "rename", name: input.body.name }),
});
