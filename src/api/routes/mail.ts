import * as z from "zod";
import { EVERY_GAME, ID_PATTERN } from "../../game/id.ts";
import { type Contracts, MAX_BODY_BYTES } from "../contract.ts";
import { Token } from "../fields.ts";

export const UnsubscribeLink = z.object({
  token: z.string().regex(/^[0-9a-z]{64}$/),
  game: z
    .string()
    .regex(ID_PATTERN)
    .meta({ description: `\`${EVERY_GAME}\` in a mail about all of a player's games.` }),
});
const Scope = z.enum(["game", "all", "none"]);
const More = z.boolean().meta({ description: "Some games have yet to resume: send the scope `none` again." });

/** The links in our mails. Opening one changes nothing, because scanners open them too. */
export const MAIL_ROUTES = {
  "POST /api/games/{id}/email/confirm": {
    name: "confirmEmail",
    heavy: true,
    summary: "Confirm an address, with the token from its confirmation mail",
    budget: "link",
    body: z.strictObject({ token: Token }),
    answers: {
      200: z.object({
        address: z.string(),
        proof: z.string(),
        off: z.literal(true).optional().meta({ description: "Mail was turned off for this game, and stays so." }),
      }),
    },
    problems: ["bad_link", "address_blocked"],
  },
  "GET /api/mail/unsubscribe": {
    name: "openUnsubscribe",
    summary: "Go to the page that offers to unsubscribe",
    query: UnsubscribeLink,
    answers: { 303: null },
  },
  "GET /api/mail/subscription": {
    name: "getSubscription",
    summary: "Say whether an unsubscribe link's address is blocked, and whether its game has that address",
    query: UnsubscribeLink,
    answers: { 200: z.object({ blocked: z.boolean(), subscribed: z.boolean(), more: More }) },
    problems: ["bad_link"],
  },
  "POST /api/mail/unsubscribe": {
    name: "unsubscribe",
    heavy: true,
    summary:
      "Stop mail for one game (RFC 8058) or for all; the scope `none` lifts a stop on all, and resumes its games",
    query: UnsubscribeLink.extend({ scope: Scope.default("game") }),
    raw: { type: "application/x-www-form-urlencoded", limit: MAX_BODY_BYTES },
    answers: { 200: z.object({ scope: Scope, more: More }) },
    problems: ["bad_link"],
  },
} as const satisfies Contracts;
