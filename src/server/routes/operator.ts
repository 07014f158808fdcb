import { z } from "@hono/zod-openapi";
import { sameSecret } from "../../game/seats.ts";
import { findGame, removeGame } from "../db/games.ts";
import { canMail } from "../env.ts";
import { refuse } from "../problem.ts";
import { withRoom } from "../room/stub.ts";
import { type App, define } from "./define.ts";
import { forgetCopy } from "./lookup.ts";

export function operatorRoutes(app: App): void {
  define(
    app,
    {
      method: "get",
      path: "/api/health",
      name: "health",
      summary: "Check that the Worker runs and that D1 answers, with its tables",
      answers: { 200: z.object({ ok: z.literal(true), mail: z.boolean() }) },
      problems: ["internal"],
    },
    async (c) => {
      await findGame(c.env.DB, "");
      return c.json({ ok: true, mail: canMail(c.env) });
    },
  );

  define(
    app,
    {
      method: "delete",
      path: "/api/games/{id}",
      name: "takeDown",
      summary: "Take a game down, for good",
      auth: "operator",
      budget: "send",
      answers: { 200: z.object({ removed: z.string() }) },
    },
    async (c, { id, token }) => {
      if (!c.env.OPERATOR_TOKEN || !sameSecret(c.env.OPERATOR_TOKEN, token)) refuse("unauthorized");
      const hadRoom = await withRoom(c.env, id, (room) => room.remove(), true);
      if (!hadRoom && (await findGame(c.env.DB, id)) === undefined) refuse("not_found");
      await removeGame(c.env.DB, id);
      await forgetCopy(c, id);
      return c.json({ removed: id });
    },
  );
}
