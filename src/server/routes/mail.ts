import { z } from "@hono/zod-openapi";
import { ID_PATTERN } from "../../game/id.ts";
import { ownerOfToken, saveProof, setBlocked } from "../db/addresses.ts";
import { unsubscribePageUrl } from "../links.ts";
import { refuse } from "../problem.ts";
import { withRoom } from "../room/stub.ts";
import { type App, define, MAX_BODY_BYTES } from "./define.ts";
import { inRoom } from "./lookup.ts";
import { originOf } from "./request.ts";
import { Token } from "./schemas.ts";

const UnsubscribeLink = z.object({ token: z.string().regex(/^[0-9a-z]{64}$/), game: z.string().regex(ID_PATTERN) });
const Scope = z.enum(["game", "all", "none"]);

/** The links in our mails. Opening one changes nothing, because scanners open them too. */
export function mailRoutes(app: App): void {
  define(
    app,
    {
      method: "post",
      path: "/api/games/{id}/email/confirm",
      name: "confirmEmail",
      summary: "Confirm an address, with the token from its confirmation mail",
      budget: "send",
      body: z.strictObject({ token: Token }),
      answers: { 200: z.object({ address: z.string(), proof: z.string() }) },
      problems: ["bad_link"],
    },
    async (c, { id, body: { token } }) => {
      const options = { repeatable: true, ifErased: () => "bad_link" as const };
      const { address, proof } = await inRoom(c, id, (room) => room.addressToConfirm(token), options);
      await saveProof(c.env.DB, address, proof);
      await inRoom(c, id, (room) => room.confirmAddress(token), options);
      return c.json({ address, proof });
    },
  );

  define(
    app,
    {
      method: "get",
      path: "/api/mail/unsubscribe",
      name: "openUnsubscribe",
      summary: "Go to the page that offers to unsubscribe",
      query: UnsubscribeLink,
      answers: { 303: null },
    },
    (c, { query }) => c.redirect(unsubscribePageUrl(originOf(c), query.game, query.token), 303),
  );

  define(
    app,
    {
      method: "post",
      path: "/api/mail/unsubscribe",
      name: "unsubscribe",
      summary: "Stop mail for one game (RFC 8058) or for all; the scope `none` lifts a stop on all",
      query: UnsubscribeLink.extend({ scope: Scope.default("game") }),
      raw: { type: "application/x-www-form-urlencoded", limit: MAX_BODY_BYTES },
      answers: { 200: z.object({ scope: Scope }) },
      problems: ["bad_link"],
    },
    async (c, { query: { token, game, scope } }) => {
      const hash = (await ownerOfToken(c.env.DB, token)) ?? refuse("bad_link");
      if (scope !== "game") await setBlocked(c.env.DB, hash, scope === "all");
      if (scope !== "none") await withRoom(c.env, game, (room) => room.unsubscribe(hash), true);
      return c.json({ scope });
    },
  );
}
