import type { ChannelHealth, Failure, WebhookFormat } from "../../api/index.ts";
import type { Language } from "../../text/phrase.ts";

/** How a person reads words and times. */
export interface Locale {
  lang: Language;
  timeZone: string;
}

export interface Webhook extends ChannelHealth, Locale {
  url: string;
  format: WebhookFormat;
  secret: string;
}

export interface Email extends ChannelHealth, Locale {
  address: string;
  remindersOnly: boolean;
  confirmed: boolean;
  /** Sent in the confirmation mail. */
  confirmToken: string;
  /** Good for other games once this address is confirmed. */
  proof: string;
  /** The `turnKey` of the last "your turn". */
  announced?: string;
  /** How many of the opponent's messages have been mailed. */
  quoted?: number;
  /** The Message-ID of the last reply that was refused, so that a second copy gets no second answer. */
  answered?: string;
}

export interface Push extends ChannelHealth, Locale {
  endpoint: string;
  keys: { p256dh: string; auth: string };
}

export interface Channels {
  webhook?: Webhook;
  email?: Email;
  push?: Push;
  /** Tests, confirmations and answers sent on `day`, counted from the epoch. */
  extras?: { day: number; count: number };
}

export const HEALTHY: ChannelHealth = { enabled: true, last: null, dropped: 0 };

/** How one attempt went. `final` disables the channel; `wait` is the destination's Retry-After, in milliseconds. */
export type Verdict = { ok: true } | { ok: false; failure: Failure; final?: boolean; wait?: number };

export const DELIVERED: Verdict = { ok: true };
