import * as z from "zod";
import { EVERY_GAME, ID_PATTERN } from "../../game/id.ts";
import { EmailRequest } from "../channels.ts";
import { type Contracts, MAX_BODY_BYTES } from "../contract.ts";
import { Name, Token } from "../fields.ts";
import { Game } from "../game.ts";
import { PlayerLink } from "../player.ts";
import { Joined, SeatLink, SeatView } from "../seat.ts";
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

const SeatUrl = z.string().optional().meta({ description: "The first time, the link of the seat to go back to." });

const FROM_LINK = { rateLimit: "link", body: z.strictObject({ token: Token }) } as const;

/** With no `withSeat`, the answer can be sent on as it is, as the body of another game's `PUT /email`. */
const Confirmation = z.strictObject({
  token: Token,
  withSeat: z.boolean().optional().meta({ description: "Also gives `seatUrl`, which leads back to the game." }),
});

/** The links in our mails. Opening one changes nothing, because scanners open them too. */
export const MAIL_ROUTES = {
  "POST /api/games/{id}/email/confirm": {
    name: "confirmEmail",
    idempotencyKey: "any",
    heavy: true,
    summary: "Confirm an address, with the token from its confirmation mail",
    rateLimit: "link",
    body: Confirmation,
    answers: {
      200: z.object({
        address: z.string(),
        proof: z.string(),
        off: z.literal(true).optional().meta({ description: "Mail was turned off for this game, and stays so." }),
        seatUrl: SeatUrl,
      }),
    },
    problems: ["bad_link", "address_blocked"],
  },
  "POST /api/games/{id}/invite/email": {
    name: "mailInvite",
    summary: "Mail the invite. It counts as a confirmation mail, and a reply of yes takes the seat",
    auth: "seat",
    rateLimit: "send",
    heavy: true,
    body: EmailRequest.pick({ address: true, lang: true, timeZone: true }),
    answers: { 202: SeatView },
    problems: ["game_over", "seat_taken", "mail_unavailable", "address_blocked", "too_many_invites"],
  },
  "POST /api/games/{id}/invite/email/check": {
    ...FROM_LINK,
    name: "checkMailedInvite",
    summary: "Learn whether the token of a mailed invite would be accepted, and whose it is",
    rateLimit: "invite",
    answers: {
      200: z.object({
        game: Game,
        address: z.string(),
        hasPlayer: z.boolean().meta({ description: "Some player has confirmed this address." }),
        seat: SeatLink.optional().meta({ description: "That player has taken the seat from this mail already." }),
      }),
    },
    problems: ["seat_taken", "bad_invite", "invite_expired"],
  },
  "POST /api/games/{id}/invite/email/accept": {
    name: "acceptMailedInvite",
    summary: "Take a mailed invite: for the key's player, or else for the address's, who is made if need be",
    rateLimit: "join",
    takesKey: true,
    heavy: true,
    body: EmailRequest.pick({ lang: true, timeZone: true }).extend({
      token: Token,
      name: Name.default(""),
      listed: z.boolean().optional(),
    }),
    answers: {
      200: Joined.extend({
        key: z.string().optional().meta({ description: "The key of a player who has just been made." }),
        proof: z
          .string()
          .optional()
          .meta({ description: "With a key: it confirms the address, in `PUT /api/me/email`." }),
      }),
    },
    problems: ["seat_taken", "bad_invite", "invite_expired", "too_many_games", "challenge_refused"],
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
    idempotencyKey: "any",
    heavy: true,
    summary: "Confirm a player's address, with the token from its confirmation mail",
    body: Confirmation,
    answers: {
      200: z.object({
        address: z.string(),
        proof: z.string(),
        off: z.literal(true).optional().meta({ description: "Mail was turned off, and stays so." }),
        seatUrl: SeatUrl,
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
