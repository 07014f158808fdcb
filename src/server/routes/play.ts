import { z } from "@hono/zod-openapi";
import type { Command } from "../../game/commands.ts";
import { MAX_CLOCK_SECONDS } from "../../game/limits.ts";
import { OFFER_KINDS } from "../../game/match.ts";
import { ANSWERS, type Answer, type Fresh } from "../../game/offers.ts";
import { randomId, randomToken } from "../secrets.ts";
import { type App, define, type Spec } from "./define.ts";
import { command } from "./lookup.ts";
import type { Context } from "./request.ts";
import { gameResponse } from "./respond.ts";
import { Count, Game, MessageText, MoveText } from "./schemas.ts";

const fresh = (): Fresh => ({ id: randomId(), tokens: { white: randomToken(), black: randomToken() } });

/** Commands that change the public game, and answer with it. */
export function playRoutes(app: App): void {
  function route<Body>(
    spec: Omit<Spec<Body, unknown>, "answers">,
    toCommand: (body: Body, c: Context) => Command,
  ): void {
    define(
      app,
      { ...spec, path: `/api/games/{id}${spec.path}`, auth: "seat", answers: { 200: Game } },
      async (c, input) => gameResponse(c, await command(c, input.id, input.token, toCommand(input.body, c))),
    );
  }

  route(
    {
      method: "post",
      path: "/moves",
      name: "move",
      summary: "Play a move. Repeating it is harmless",
      body: z.strictObject({
        move: MoveText,
        ply: Count,
        takebacks: Count.default(0),
        message: MessageText.optional(),
      }),
      problems: ["stale", "not_your_turn", "game_over", "illegal_move", "message_limit"],
    },
    (body) => ({ type: "move", ...body }),
  );
  route({ method: "post", path: "/resign", name: "resign", summary: "Resign", problems: ["game_over"] }, () => ({
    type: "resign",
  }));
  route(
    {
      method: "post",
      path: "/abort",
      name: "abort",
      summary: "Call the game off, before both sides have moved",
      problems: ["game_over", "abort_too_late"],
    },
    () => ({ type: "abort" }),
  );
  route(
    {
      method: "post",
      path: "/offers",
      name: "offer",
      summary: "Offer a draw, a takeback or a rematch",
      budget: "send",
      body: z.strictObject({ kind: z.enum(OFFER_KINDS) }),
      problems: [
        "game_over",
        "not_started",
        "not_finished",
        "offer_pending",
        "offer_limit",
        "nothing_to_take_back",
        "rematch_exists",
      ],
    },
    ({ kind }) => ({ type: "offer", kind, fresh: fresh() }),
  );
  route(
    {
      method: "post",
      path: "/offers/{offer}/{answer}",
      name: "answerOffer",
      summary: "Accept or decline the opponent's offer, or withdraw your own",
      params: { offer: z.string().max(40), answer: z.enum(ANSWERS) },
      problems: ["offer_gone"],
    },
    (_, c) => ({
      type: "answer",
      offer: c.req.param("offer")!,
      answer: c.req.param("answer") as Answer,
      fresh: fresh(),
    }),
  );
  route(
    {
      method: "put",
      path: "/pause",
      name: "pause",
      summary: "Pause your clock for so many seconds from now, or for all the vacation that is left",
      budget: "send",
      body: z.strictObject({ seconds: z.int().min(1).max(MAX_CLOCK_SECONDS).optional() }),
      problems: ["game_over", "not_started", "no_clock", "no_vacation"],
    },
    ({ seconds }) => ({ type: "pause", seconds }),
  );
  route({ method: "delete", path: "/pause", name: "resume", summary: "End your pause" }, () => ({ type: "resume" }));
  route(
    {
      method: "delete",
      path: "/invite",
      name: "cancelInvite",
      summary: "Cancel the invite, which aborts the game",
      problems: ["game_over", "seat_taken"],
    },
    () => ({ type: "cancelInvite" }),
  );
  route(
    { method: "delete", path: "/seat/name", name: "blankName", summary: "Blank your name, in the archive too" },
    () => ({
      type: "blankName",
    }),
  );
}
