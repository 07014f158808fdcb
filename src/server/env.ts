export interface Env {
  ASSETS: Fetcher;
  DB: D1Database;
  ROOMS: DurableObjectNamespace;
  PLAYERS: DurableObjectNamespace;
  TOURNAMENTS: DurableObjectNamespace;
  HEARTBEAT: DurableObjectNamespace;
  MAINTENANCE: DurableObjectNamespace;
  /** The backups that the site makes by itself. */
  BACKUPS: KVNamespace;
  /** It is missing inside that object, which has nobody to hand its work to. */
  HEAVY_WORK?: DurableObjectNamespace;
  /** Without it, nothing is limited. */
  LIMITER?: RateLimit;
  /** It multiplies every daily allowance. */
  ALLOWANCE_FACTOR?: string | number;
  EMAIL?: SendEmail;
  /** The address that mail comes from. Replies go to it, with a `+` part. */
  MAIL_FROM?: string;
  /** With this secret, mail goes through this server and not through `EMAIL`. */
  SMTP_URL?: string;
  MAIL_REPLIES?: string;
  MAIL_DAILY_LIMIT?: string | number;
  /** An address or URL for the site's operator. */
  CONTACT?: string;
  OPERATOR_TOKEN?: string;
  LOCATION?: DurableObjectLocationHint;
  /** Only `npm start` sets this. */
  LOCAL_ONLY?: string;
}

export const isLoopback = (url: URL): boolean => ["127.0.0.1", "localhost", "[::1]"].includes(url.hostname);

/** It takes both the variable and the address, so that a stray variable opens nothing on a real site. */
export const isLocal = (env: Pick<Env, "LOCAL_ONLY">, origin: string): boolean =>
  env.LOCAL_ONLY === "true" && isLoopback(new URL(origin));

export const canMail = (env: Env): boolean => !!(env.SMTP_URL || env.EMAIL) && !!env.MAIL_FROM;

export const takesReplies = (env: Env): boolean => env.MAIL_REPLIES !== "off";
