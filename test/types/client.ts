// Run by the type checker alone, which fails if a line that is marked as an error is accepted.
import { api, unanswered } from "../../src/web/data/api.ts";
import { say } from "../../src/web/data/language.ts";

const MOVE = "POST /api/games/{id}/moves";
const [params, token, body] = [{ id: "" }, "", { move: "b2-b3", ply: 0 }];

const game = await api(MOVE, { params, token, body });
export const ply: number = game.ply;
// @ts-expect-error: a seat's field, which a game lacks
export const lines = game.conditionals;

// @ts-expect-error: no such route
await api("PUT /api/games/{id}/moves", { params, token, body });
// @ts-expect-error: no token
await api(MOVE, { params, body });
// @ts-expect-error: no id
await api(MOVE, { token, body });
// @ts-expect-error: no ply
await api(MOVE, { params, token, body: { move: "b2-b3" } });
// @ts-expect-error: its attempts do not outlive the page
unanswered(MOVE, params);

say("archive.length", { count: 1 });
// @ts-expect-error: English has no such sentence
say("archive.width");
