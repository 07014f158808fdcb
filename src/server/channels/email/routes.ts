import { EMAIL_ROUTES } from "../../../api/routes/channels.ts";
import { MAIL_ROUTES } from "../../../api/routes/mail.ts";
import { sameSecret } from "../../../game/seats.ts";
import {
  claimConfirmation,
  inboxHash,
  isProof,
  ownerOfToken,
  saveProof,
  setBlocked,
  standingOf,
} from "../../db/addresses.ts";
import { canMail } from "../../env.ts";
import { archivedGame, inRoom } from "../../http/lookup.ts";
import { languageOf, originOf } from "../../http/request.ts";
import { resource } from "../../http/resource.ts";
import { unsubscribePageUrl } from "../../links.ts";
import { refuse, refuseUntilTomorrow } from "../../problem.ts";
import { randomToken } from "../../secrets.ts";
import { withRoom } from "../../stubs.ts";
import { editingSeat } from "../seat-routes.ts";
import { sameAddress } from "./state.ts";

const name = "email";

export const emailRoutes = resource(
  { ...EMAIL_ROUTES, ...MAIL_ROUTES },
  {
    "PUT /api/games/{id}/email": async (c, input) => {
      const { params, token, body } = input;
      const { address, remindersOnly, lang = languageOf(c), timeZone } = body;
      const old = (await inRoom(c, params.id, (room) => room.seat(token), { repeatable: true })).email;
      if (!canMail(c.env)) refuse("mail_unavailable");
      if ((await standingOf(c.env.DB, address)).blocked) refuse("address_blocked");
      const confirmed = !!body.proof && (await isProof(c.env.DB, address, body.proof));
      const known = !!old?.enabled && sameAddress(old.address, address);
      if (!confirmed && !known && !(await claimConfirmation(c.env.DB, address))) refuseUntilTomorrow();
      const proof = confirmed ? body.proof! : randomToken();
      const settings = { address, remindersOnly, lang, timeZone, confirmed, proof };
      const state = (await editingSeat({ name, action: "change", change: { type: "set", settings } })(c, input)).body
        .email!;
      // Whoever holds a leaked seat link can repeat this request, and must not learn the proof by it.
      const answer = { confirmed: state.confirmed, ...((confirmed || !known) && { proof }) };
      return { status: state.confirmed ? 200 : 202, body: answer };
    },
    "DELETE /api/games/{id}/email": editingSeat({ name, action: "remove" }),
    "POST /api/games/{id}/email/test": editingSeat({ name, action: "test" }),
    "POST /api/games/{id}/email/enable": editingSeat({ name, action: "enable" }),

    "POST /api/games/{id}/email/confirm": async (c, { params, body: { token } }) => {
      const seats = await withRoom(c.env, params.id, (room) => room.seats(), true);
      if (seats.length === 0) await archivedGame(c, params.id);
      const seat = seats.find(({ subscriptions: { email } }) => email && sameSecret(email.confirmToken, token));
      const { address, proof } = seat?.subscriptions.email ?? refuse("bad_link");
      await saveProof(c.env.DB, address, proof);
      await editingSeat({ name, action: "change", change: { type: "confirm", token } })(c, {
        params,
        token: seat!.token,
      });
      return { status: 200, body: { address, proof } };
    },

    "GET /api/mail/unsubscribe": (c, { query }) => ({
      status: 303,
      headers: { location: unsubscribePageUrl(originOf(c), query.game, query.token) },
    }),

    "POST /api/mail/unsubscribe": async (c, { query: { token, game, scope } }) => {
      const hash = (await ownerOfToken(c.env.DB, token)) ?? refuse("bad_link");
      if (scope !== "game") await setBlocked(c.env.DB, hash, scope === "all");
      const seats = scope === "none" ? [] : await withRoom(c.env, game, (room) => room.seats(), true);
      for (const { token, subscriptions } of seats) {
        if (!subscriptions.email || (await inboxHash(subscriptions.email.address)) !== hash) continue;
        await editingSeat({ name, action: "remove" })(c, { params: { id: game }, token });
      }
      return { status: 200, body: { scope } };
    },
  },
);
