import * as z from "zod";
import { EVERY_GAME, ID_PATTERN } from "../../game/id.ts";
import { EmailRequest } from "../channels.ts";
import { type Contracts, MAX_BODY_BYTES } from "../contract.ts";
import { Token } from "../fields.ts";
import { PlayerLink } from "../player.ts";
import { SHOWS_PLAYER } from "./players.ts";

export const UnsubscribeLink = z.object({
  token: z.string().regex(/^[0-9a-z]{64}$/),
  game: z
    .string()
    .regex(ID_PATTERN)
    .meta({ description: `\`${EVERY_GAME}\` in a mail about all of a player's games.` }),
});
const Scope = z.enum(["game", "all", "none"]);
const More = z.boolean().meta({ description: "Some games have yet to resume: send the scope `none` again." });

const FROM_LINK = { rateLimit: "link", body: z.strictObject({ token: Token }) } as const;

/** The links in our mails. Opening one changes nothing, because scanners open them too. */
export const MAIL_ROUTES = {
  "POST /api/games/{id}/email/confirm": {
    name: "confirmEmail",
    heavy: true,
    summary: "Confirm an address, with the token from its confirmation mail",
    rateLimit: "link",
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
  "DELETE /api/me/email/stopped": {
    ...SHOWS_PLAYER,
    name: "restartStoppedMail",
    summary: "Get mail again for the games that were stopped by an unsubscribe link, or for one of them",
    query: z.object({ game: z.string().regex(ID_PATTERN).optional() }),
    rateLimit: "send",
    problems: ["no_channel"],
  },
  "POST /api/mail/confirm": {
    ...FROM_LINK,
    name: "confirmPlayerEmail",
    heavy: true,
    summary: "Confirm a player's address, with the token from its confirmation mail",
    answers: {
      200: z.object({
        address: z.string(),
        proof: z.string(),
        off: z.literal(true).optional().meta({ description: "Mail was turned off, and stays so." }),
      }),
    },
    problems: ["bad_link", "address_blocked"],
  },
  "GET /api/mail": {
    name: "getMailService",
    summary: "Say whether this site can send mail",
    answers: { 200: z.object({ canEmail: z.boolean() }) },
  },
  "POST /api/mail/link": {
    name: "mailMyLink",
    summary: "Mail a link to the games of a confirmed address. The answer is the same for any address",
    rateLimit: "link",
    heavy: true,
    body: EmailRequest.pick({ address: true }),
    idempotencyKey: "any",
    answers: { 202: z.object({ minutes: z.int().meta({ description: "How long such a link works." }) }) },
    problems: ["mail_unavailable"],
  },
  "POST /api/mail/recover": {
    ...FROM_LINK,
    name: "recoverKey",
    summary: "Exchange the token of a mailed link for its player's key, once",
    idempotencyKey: "any",
    answers: { 200: PlayerLink },
    problems: ["bad_link"],
  },
} as const satisfies Contracts;
