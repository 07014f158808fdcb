interface Config {
  vars: Record<string, unknown>;
  send_email: unknown[];
}

/** The reply token takes the rest of the 64 characters that a local part may have. */
const MAIL_FROM = /^[a-z0-9._-]{1,16}@[a-z0-9.-]+\.[a-z]{2,}$/i;

/** Reasons not to deploy this configuration. */
export function problemsOf({ vars, send_email }: Config, args: readonly string[]): string[] {
  const from = vars.MAIL_FROM;
  return [
    ("LOCAL_ONLY" in vars || args.join(" ").includes("LOCAL_ONLY")) && "LOCAL_ONLY is for npm start alone: remove it.",
    "OPERATOR_TOKEN" in vars &&
      "OPERATOR_TOKEN is a secret: remove it, and run npm run wrangler -- secret put OPERATOR_TOKEN",
    args.some((arg) => /^(-e|--env|-c|--config)(=|$)/.test(arg)) &&
      "Only wrangler.toml, without environments, is deployed this way.",
    !!from !== send_email.length > 0 && "Mail needs both MAIL_FROM and [[send_email]] in wrangler.toml, or neither.",
    !!from &&
      !MAIL_FROM.test(String(from)) &&
      "MAIL_FROM must be a plain address, with at most 16 characters and no + before the @.",
  ].filter((problem) => typeof problem === "string");
}
