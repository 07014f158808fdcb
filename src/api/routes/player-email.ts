import * as z from "zod";
import { EmailAnswer, EmailRequest, MailMode } from "../channels.ts";
import type { Contracts } from "../contract.ts";
import { Token } from "../fields.ts";
import { PlayerLink } from "../player.ts";
import { SHOWS_PLAYER } from "./players.ts";

const USES_ADDRESS = { ...SHOWS_PLAYER, budget: "send", problems: ["no_channel", "address_blocked"] } as const;
const FROM_LINK = { budget: "link", body: z.strictObject({ token: Token }) } as const;

export const PLAYER_EMAIL_ROUTES = {
  "PUT /api/me/email": {
    name: "setPlayerEmail",
    heavy: true,
    summary: "Get the news of all the player's games by mail",
    auth: "player",
    budget: "send",
    body: EmailRequest.extend({ mode: MailMode.optional().meta({ description: "By default, from `remindersOnly`." }) }),
    answers: { 200: EmailAnswer, 202: EmailAnswer },
    problems: ["mail_unavailable", "address_blocked"],
  },
  "DELETE /api/me/email": { ...SHOWS_PLAYER, name: "removePlayerEmail", summary: "Turn off the player's email" },
  "POST /api/me/email/test": { ...USES_ADDRESS, name: "testPlayerEmail", summary: "Send a test by the player's email" },
  "POST /api/me/email/enable": {
    ...USES_ADDRESS,
    name: "enablePlayerEmail",
    summary: "After a failure or an unsubscribe link, turn the player's email back on",
  },
  "POST /api/me/email/resend": {
    ...USES_ADDRESS,
    name: "resendPlayerConfirmation",
    heavy: true,
    summary: "Send the confirmation mail again, with the same link",
  },
  "POST /api/me/email/check": {
    ...SHOWS_PLAYER,
    name: "checkPlayerEmail",
    budget: "read",
    summary: "Read the player, after finding out whether their address is blocked",
  },
  "DELETE /api/me/email/stopped": {
    ...SHOWS_PLAYER,
    name: "restartStoppedMail",
    summary: "Get mail again for the games that were stopped by an unsubscribe link",
    budget: "send",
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
    budget: "link",
    body: EmailRequest.pick({ address: true }),
    answers: { 202: z.object({ minutes: z.int().meta({ description: "How long such a link works." }) }) },
    problems: ["mail_unavailable"],
  },
  "POST /api/mail/recover": {
    ...FROM_LINK,
    name: "recoverKey",
    summary: "Exchange the token of a mailed link for its player's key, once",
    answers: { 200: PlayerLink },
    problems: ["bad_link"],
  },
} as const satisfies Contracts;
