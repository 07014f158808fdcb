import type { SeatView } from "../../api/index.ts";
import { CHANNEL_ROUTES } from "../../api/routes/channels.ts";
import { REQUEST_CAUSES } from "../../text/problems.ts";
import { claimConfirmation, isProof, standingOf } from "../db/addresses.ts";
import { pushKeys } from "../db/push-keys.ts";
import { canMail, isLocal } from "../env.ts";
import { isAllowedDestination } from "../notify/destination.ts";
import { areSubscriptionKeys } from "../notify/push.ts";
import { guessFormat } from "../notify/webhook.ts";
import { refuse } from "../problem.ts";
import { type ChannelRequest, refuseUntilTomorrow, sameAddress } from "../room/subscriptions.ts";
import { randomToken } from "../secrets.ts";
import { inRoom, type SeatInput } from "./lookup.ts";
import { type Context, languageOf, originOf, refuseRequest } from "./request.ts";
import { resource } from "./resource.ts";
import { readSeat } from "./seat.ts";

function destination(c: Context, url: string): URL {
  return isAllowedDestination(url, isLocal(c.env, originOf(c))) ? new URL(url) : refuse("bad_destination");
}

const edit = (
  c: Context,
  { params, token }: SeatInput,
  request: ChannelRequest,
): Promise<{ seat: SeatView; secret?: string }> => inRoom(c, params.id, (room) => room.editChannels(token, request));

async function editAndShow(
  c: Context,
  input: SeatInput,
  request: ChannelRequest,
): Promise<{ status: 200; body: SeatView }> {
  return { status: 200, body: (await edit(c, input, request)).seat };
}

export const channelRoutes = resource(CHANNEL_ROUTES, {
  "PUT /api/games/{id}/webhook": async (c, input) => {
    const url = destination(c, input.body.url);
    const { format = guessFormat(url), lang = languageOf(c), timeZone } = input.body;
    const { secret } = await edit(c, input, { type: "webhook", webhook: { url: url.href, format, lang, timeZone } });
    return { status: 200, body: { secret: secret!, format } };
  },

  "PUT /api/games/{id}/email": async (c, input) => {
    const { body } = input;
    const { address, remindersOnly, lang = languageOf(c), timeZone } = body;
    const old = (await readSeat(c, input)).email;
    if (!canMail(c.env)) refuse("mail_unavailable");
    if ((await standingOf(c.env.DB, address)).blocked) refuse("address_blocked");
    const confirmed = !!body.proof && (await isProof(c.env.DB, address, body.proof));
    const known = !!old?.enabled && sameAddress(old.address, address);
    if (!confirmed && !known && !(await claimConfirmation(c.env.DB, address))) refuseUntilTomorrow();
    const proof = confirmed ? body.proof! : randomToken();
    const email = { address, remindersOnly, lang, timeZone, confirmed, proof };
    const state = (await edit(c, input, { type: "email", email })).seat.email!;
    // Whoever holds a leaked seat link can repeat this request, and must not learn the proof by it.
    const answer = { confirmed: state.confirmed, ...((confirmed || !known) && { proof }) };
    return { status: state.confirmed ? 200 : 202, body: answer };
  },

  "PUT /api/games/{id}/push": async (c, input) => {
    const { keys, lang = languageOf(c), timeZone } = input.body;
    const endpoint = destination(c, input.body.endpoint).href;
    if (!(await areSubscriptionKeys(keys))) refuseRequest(c, REQUEST_CAUSES.pushKeys);
    return editAndShow(c, input, { type: "push", push: { endpoint, keys, lang, timeZone } });
  },

  "GET /api/push/key": async (c) => ({ status: 200, body: { key: (await pushKeys(c.env.DB)).publicKey } }),

  "DELETE /api/games/{id}/webhook": (c, input) => editAndShow(c, input, { type: "remove", kind: "webhook" }),
  "POST /api/games/{id}/webhook/test": (c, input) => editAndShow(c, input, { type: "test", kind: "webhook" }),
  "POST /api/games/{id}/webhook/enable": (c, input) => editAndShow(c, input, { type: "enable", kind: "webhook" }),
  "DELETE /api/games/{id}/email": (c, input) => editAndShow(c, input, { type: "remove", kind: "email" }),
  "POST /api/games/{id}/email/test": (c, input) => editAndShow(c, input, { type: "test", kind: "email" }),
  "POST /api/games/{id}/email/enable": (c, input) => editAndShow(c, input, { type: "enable", kind: "email" }),
  "DELETE /api/games/{id}/push": (c, input) => editAndShow(c, input, { type: "remove", kind: "push" }),
  "POST /api/games/{id}/push/test": (c, input) => editAndShow(c, input, { type: "test", kind: "push" }),
  "POST /api/games/{id}/push/enable": (c, input) => editAndShow(c, input, { type: "enable", kind: "push" }),
});
