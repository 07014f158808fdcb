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

const ADVICE: [RegExp, string][] = [
  [
    /more than one account/i,
    "You have several Cloudflare accounts. Set CLOUDFLARE_ACCOUNT_ID to the one for this site, and run it again.",
  ],
  [
    /code: (10000|7403)\b/,
    'This login or token has no right to D1, which the template "Edit Cloudflare Workers" lacks. Add the permission Account, D1, Edit, and check that it is for this account.',
  ],
  [
    /CLOUDFLARE_API_TOKEN|not logged in|not authenticated|code: (6003|6111|9106|9109)\b/i,
    "Cloudflare does not know you. Run: npm run wrangler -- login, or set a valid CLOUDFLARE_API_TOKEN.",
  ],
];

/** What to do, when wrangler could not list the databases and said this. */
export const adviceFor = (output: string): string =>
  ADVICE.find(([sign]) => sign.test(output))?.[1] ?? "The databases could not be listed, for the reason above.";
