import { mailSettingProblems } from "../src/server/channels/email/settings.ts";

interface Config {
  vars: Record<string, unknown>;
  send_email: unknown[];
}

const SECRETS = ["OPERATOR_TOKEN", "SMTP_URL"];

/** Reasons not to deploy this configuration. */
export function problemsOf({ vars, send_email }: Config, args: readonly string[]): string[] {
  const isSet = (name: string): boolean => name in vars || args.join(" ").includes(name);
  return [
    isSet("LOCAL_ONLY") && "LOCAL_ONLY is for npm start alone: remove it.",
    ...SECRETS.filter(isSet).map(
      (name) => `${name} is a secret: remove it, and run npm run wrangler -- secret put ${name}`,
    ),
    args.some((arg) => /^(-e|--env|-c|--config)(=|$)/.test(arg)) &&
      "Only wrangler.toml, without environments, is deployed this way.",
    send_email.length > 0 && !vars.MAIL_FROM && "[[send_email]] needs MAIL_FROM in wrangler.toml.",
    ...mailSettingProblems(vars),
  ].filter((problem) => typeof problem === "string");
}
