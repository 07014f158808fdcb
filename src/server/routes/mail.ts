import { MAIL_ROUTES } from "../../api/routes/mail.ts";
import { ownerOfToken, saveProof, setBlocked } from "../db/addresses.ts";
import { unsubscribePageUrl } from "../links.ts";
import { refuse } from "../problem.ts";
import { withRoom } from "../room/stub.ts";
import { inRoom } from "./lookup.ts";
import { originOf } from "./request.ts";
import { resource } from "./resource.ts";

export const mailRoutes = resource(MAIL_ROUTES, {
  "POST /api/games/{id}/email/confirm": async (c, { params: { id }, body: { token } }) => {
    const options = { repeatable: true, ifErased: () => "bad_link" as const };
    const { address, proof } = await inRoom(c, id, (room) => room.addressToConfirm(token), options);
    await saveProof(c.env.DB, address, proof);
    await inRoom(c, id, (room) => room.confirmAddress(token), options);
    return { status: 200, body: { address, proof } };
  },

  "GET /api/mail/unsubscribe": (c, { query }) => ({
    status: 303,
    headers: { location: unsubscribePageUrl(originOf(c), query.game, query.token) },
  }),

  "POST /api/mail/unsubscribe": async (c, { query: { token, game, scope } }) => {
    const hash = (await ownerOfToken(c.env.DB, token)) ?? refuse("bad_link");
    if (scope !== "game") await setBlocked(c.env.DB, hash, scope === "all");
    if (scope !== "none") await withRoom(c.env, game, (room) => room.unsubscribe(hash), true);
    return { status: 200, body: { scope } };
  },
});
