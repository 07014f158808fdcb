// How a channel is set and shown, whoever it belongs to.
import * as z from "zod";
import { LANGUAGES } from "../text/languages.ts";
import { fault, Time, Token } from "./fields.ts";

function isTimeZone(timeZone: string): boolean {
  try {
    return !!new Intl.DateTimeFormat("en", { timeZone });
  } catch {
    return false;
  }
}

const LOCALE = {
  lang: z.enum(LANGUAGES).optional().meta({ description: "By default, from Accept-Language." }),
  timeZone: z
    .string()
    .max(64)
    // A browser that cannot tell its zone calls it this.
    .overwrite((zone) => (zone === "Etc/Unknown" ? "UTC" : zone))
    .refine(isTimeZone, fault("timeZone"))
    .default("UTC")
    .meta({ example: "Europe/Paris" }),
};

export const WebhookFormat = z.enum(["standard", "discord", "slack", "telegram", "text"]);
export type WebhookFormat = z.infer<typeof WebhookFormat>;

const Url = z.string().trim().max(2000);

const Messages = z.boolean().meta({ description: "Whether a chat gets what the opponent writes. JSON always has it." });

export const WebhookRequest = z.strictObject({
  url: Url,
  format: WebhookFormat.optional(),
  messages: Messages.optional(),
  ...LOCALE,
});
export type WebhookRequest = z.infer<typeof WebhookRequest>;
/** With no `url`, only `messages` changes. */
export const WebhookCorrection = WebhookRequest.partial({ url: true });
export type WebhookCorrection = z.infer<typeof WebhookCorrection>;
export const WebhookAnswer = z.object({ secret: z.string(), format: WebhookFormat });

export const MailMode = z.enum(["turns", "reminders", "digest"]);
export type MailMode = z.infer<typeof MailMode>;

export const EmailRequest = z.strictObject({
  address: z.string().trim().max(254).pipe(z.email()),
  proof: Token.optional(),
  remindersOnly: z.boolean().default(false),
  ...LOCALE,
});
export const EmailAnswer = z.object({
  confirmed: z.boolean(),
  proof: z
    .string()
    .optional()
    .meta({ description: "Once the address is confirmed, this skips that step in other games." }),
});

/** It is not strict, since a browser's subscription has more fields than these. */
const PushTarget = z.object({ endpoint: Url, keys: z.object({ p256dh: Token, auth: Token }) });
export type PushTarget = z.infer<typeof PushTarget>;

export const PushRequest = PushTarget.extend(LOCALE);
export const PushRenewal = PushTarget.extend({ old: PushTarget });

/** What a push tells the service worker about its game. */
export interface PushFacts {
  game?: string;
  /** Whether the game waits for the reader, and its version as the push was written. A test has neither. */
  yourTurn?: boolean;
  version?: number;
  /** The subscription is a player's, so the game has none to renew. */
  viaPlayer?: true;
}

/** Safari has read these at the top of a push in some versions, and inside its notification in others. */
interface DeclarativeOptions {
  /** Without it, Safari never wakes the service worker. */
  mutable: true;
  app_badge?: number;
}

/**
 * What a push holds. A browser that knows Declarative Web Push shows `notification`, and gives the service worker only
 * that. Any other gives it the whole.
 */
export interface PushPayload extends PushFacts, DeclarativeOptions {
  web_push: 8030;
  notification: DeclarativeOptions & {
    title: string;
    body: string;
    navigate: string;
    tag: string;
    lang: string;
    data: PushFacts;
  };
  title: string;
  body: string;
}

const Failure = z.object({
  cause: z.enum(["status", "timeout", "network", "mail", "mail_refused", "mail_limit", "unsubscribed"]),
  status: z.int().optional().meta({ description: "The destination's HTTP or SMTP status." }),
});
export type Failure = z.infer<typeof Failure>;

const ChannelHealth = z.object({
  enabled: z.boolean(),
  last: z
    .object({ ok: z.boolean(), since: Time, failure: Failure.optional() })
    .nullable()
    .meta({ description: "How the last delivery went, and since when deliveries have gone that way." }),
  dropped: z.int().meta({ description: "Every event that it did not and will not get, whatever the reason." }),
});
export type ChannelHealth = z.infer<typeof ChannelHealth>;

const PushView = ChannelHealth.extend({
  fingerprint: z.string().meta({ description: "The 32-bit FNV-1a of the endpoint, in hex." }),
});
export type PushView = z.infer<typeof PushView>;

export const PlayerPushView = PushView.extend({
  devices: z.array(PushView),
  renewal: z.string().meta({ description: "The path that takes a rotated subscription. It holds no secret." }),
}).meta({ description: "The fields beside `devices` are those of the device that works best." });
export type PlayerPushView = z.infer<typeof PlayerPushView>;

export const DeviceQuery = z.object({
  device: z
    .string()
    .regex(/^[0-9a-f]{8}$/)
    .optional()
    .meta({ description: "One device's `fingerprint`. By default, all of them." }),
});

export const ChannelViews = z.object({
  webhook: ChannelHealth.extend({ host: z.string(), format: WebhookFormat, messages: Messages }).nullable(),
  email: ChannelHealth.extend({
    address: z.string(),
    confirmed: z.boolean(),
    remindersOnly: z.boolean(),
    next: z
      .object({ address: z.string(), failed: z.boolean() })
      .optional()
      .meta({ description: "A new address, until it is confirmed. `failed` says that its mail could not be sent." }),
    mode: MailMode.optional().meta({ description: "Only a player's." }),
    stopped: z
      .array(z.string())
      .optional()
      .meta({ description: "Only a player's: the games that they unsubscribed from." }),
  }).nullable(),
  push: PushView.nullable(),
});
export type ChannelViews = z.infer<typeof ChannelViews>;
export type ChannelKind = keyof ChannelViews;
