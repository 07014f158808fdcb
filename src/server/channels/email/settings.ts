// The operator's settings for mail. The local server and the deploy script check them too, so this imports nothing.

export interface SmtpServer {
  host: string;
  port: number;
  /** TLS from the first byte, by STARTTLS, or by STARTTLS only if the server offers it. */
  tls: "implicit" | "required" | "optional";
  login?: { user: string; pass: string };
}

const LOOPBACK = ["127.0.0.1", "localhost", "::1"];

/** Gives nothing if it is malformed, since an error would quote the password. */
export function parseSmtpUrl(text: string): SmtpServer | undefined {
  try {
    const url = new URL(text);
    // Whatever follows the host is an option that we would ignore, or the rest of an unescaped password.
    if (!/^smtps?:$/.test(url.protocol) || !url.hostname || url.pathname.slice(1) || url.search || url.hash) return;
    const host = url.hostname.toLowerCase().replace(/^\[|\]$/g, "");
    const implicit = url.protocol === "smtps:";
    return {
      host,
      port: Number(url.port || (implicit ? 465 : 587)),
      tls: implicit ? "implicit" : LOOPBACK.includes(host) ? "optional" : "required",
      login: url.username
        ? { user: decodeURIComponent(url.username), pass: decodeURIComponent(url.password) }
        : undefined,
    };
  } catch {
    return undefined;
  }
}

/** The reply token takes the rest of the 64 characters that a local part may have. */
const SENDER = /^[a-z0-9._-]{1,16}@[a-z0-9.-]+\.[a-z]{2,}$/i;

/** What is wrong with these variables, in words that repeat none of them. */
export function mailSettingProblems(variables: Record<string, unknown>): string[] {
  const fails = (name: string, isGood: (value: string) => unknown): boolean =>
    variables[name] !== undefined && !isGood(String(variables[name]));
  return [
    fails("SMTP_URL", parseSmtpUrl) &&
      "SMTP_URL must be smtps://user:password@host:465 or smtp://user:password@host:587, with any / ? # or % in the password percent-encoded.",
    fails("MAIL_FROM", (value) => SENDER.test(value)) &&
      "MAIL_FROM must be a plain address, with at most 16 characters and no + before the @.",
    fails("MAIL_REPLIES", (value) => /^(on|off)$/.test(value)) && 'MAIL_REPLIES must be "on" or "off".',
    fails("MAIL_DAILY_LIMIT", (value) => /^[1-9]\d*$/.test(value)) &&
      "MAIL_DAILY_LIMIT must be a whole number above 0.",
  ].filter((problem) => typeof problem === "string");
}
