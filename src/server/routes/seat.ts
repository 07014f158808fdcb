import { z } from "@hono/zod-openapi";
import type { SeatView } from "../../api/index.ts";
import type { Command } from "../../game/commands.ts";
import { MAX_LINE_PLIES, MAX_LINES } from "../../game/limits.ts";
import { randomToken } from "../secrets.ts";
import { type App, define, type Spec } from "./define.ts";
import { retryKeyOf } from "./games.ts";
import { command, inRoom } from "./lookup.ts";
import type { Context } from "./request.ts";
import { Count, MessageText, MoveText, Seat, SeatLink } from "./schemas.ts";

export const readSeat = (c: Context, id: string, token: string): Promise<SeatView> =>
  inRoom(c, id, (room) => room.seat(token), { repeatable: true });

/** What is private to a seat. */
export function seatRoutes(app: App): void {
  function route<Body>(spec: Omit<Spec<Body, unknown>, "answers">, toCommand?: (body: Body) => Command): void {
    const path = `/api/games/{id}${spec.path}`;
    define(app, { ...spec, path, auth: "seat", answers: { 200: Seat } }, async (c, { id, token, body }) => {
      if (toCommand) await command(c, id, token, toCommand(body));
      return c.json(await readSeat(c, id, token));
    });
  }

  route({ method: "get", path: "/seat", name: "getSeat", summary: "Read all that is private to your seat" });
  route(
    {
      method: "post",
      path: "/invite",
      name: "replaceInvite",
      summary: "Replace the invite with a new one",
      budget: "send",
      problems: ["game_over", "seat_taken"],
    },
    () => ({ type: "replaceInvite", invite: randomToken() }),
  );
  route(
    {
      method: "put",
      path: "/conditionals",
      name: "setConditionals",
      summary: "Set your conditional moves: lines from the present position, each ending with your reply",
      budget: "send",
      body: z.strictObject({
        lines: z.array(z.array(MoveText).max(MAX_LINE_PLIES)).max(MAX_LINES),
        ply: Count,
        takebacks: Count.default(0),
      }),
      problems: ["stale", "game_over", "illegal_move", "bad_line", "lines_conflict"],
    },
    (body) => ({ type: "lines", ...body }),
  );
  route(
    {
      method: "post",
      path: "/messages",
      name: "sendMessage",
      summary: "Send your opponent a message",
      budget: "send",
      body: z.strictObject({ text: MessageText.min(1) }),
      problems: ["message_limit"],
    },
    ({ text }) => ({ type: "message", text }),
  );

  define(
    app,
    {
      method: "post",
      path: "/api/games/{id}/seat/token",
      name: "replaceToken",
      summary: "Replace a leaked seat link. The old token with the same key gets the same answer again",
      auth: "seat",
      budget: "send",
      retryKey: "required",
      answers: { 200: SeatLink },
    },
    async (c, { id, token, retryKey }) => {
      const retry = await retryKeyOf(`${retryKey} ${token}`, {});
      return c.json(await inRoom(c, id, (room) => room.replaceToken(token, retry), { repeatable: true }));
    },
  );
}
