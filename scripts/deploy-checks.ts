import { mailSettingProblems } from "../src/server/channels/email/settings.ts";

interface Config {
  vars: Record<string, unknown>;
  send_email: unknown[];
}

/** Those that D1 takes. */
const LOCATIONS = ["wnam", "enam", "weur", "eeur", "apac", "oc"];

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
    "LOCATION" in vars &&
      !LOCATIONS.includes(String(vars.LOCATION)) &&
      `LOCATION must be one of ${LOCATIONS.join(", ")}.`,
    ...mailSettingProblems(vars),
  ].filter((problem) => typeof problem === "string");
}

/** What a deployed site does without, and what that costs. */
export function stillUnset({ vars, send_email }: Config, secrets: string[]): string[] {
  const isSet = (name: string): boolean => name in vars || secrets.includes(name);
  const canMail = isSet("MAIL_FROM") && (isSet("SMTP_URL") || send_email.length > 0);
  return [
    !isSet("OPERATOR_TOKEN") && "OPERATOR_TOKEN: you cannot download a backup, restore one, or take anything down.",
    !isSet("CONTACT") && "CONTACT: visitors cannot report anything to you.",
    !canMail && "MAIL_FROM with SMTP_URL: nobody is mailed their turn, or their link after losing a device.",
    isSet("SMTP_URL") &&
      !isSet("MAIL_DAILY_LIMIT") &&
      "MAIL_DAILY_LIMIT: your provider's quota may run out before the urgent mails.",
    !isSet("LOCATION") &&
      "LOCATION: a new site's shared parts land near whoever comes first, which may slow the others.",
  ].filter((line) => typeof line === "string");
}

const ADVICE: [RegExp, string][] = [
  [
    /more than one account/i,
    "You have several Cloudflare accounts. Set CLOUDFLARE_ACCOUNT_ID to the one for this site, and run it again.",
  ],
  [
    /code: (10000|7403)\b/,
    'This login or token has no right to {what}. It needs the template "Edit Cloudflare Workers" and the permission Account, D1, Edit. Also check that it is for this account.',
  ],
  [
    /CLOUDFLARE_API_TOKEN|not logged in|not authenticated|code: (6003|6111|9106|9109)\b/i,
    "Cloudflare does not know you. Run: npm run wrangler -- login, or set a valid CLOUDFLARE_API_TOKEN.",
  ],
];

/** What to do, when wrangler could not list `what` and said this. */
export const adviceFor = (output: string, what: string): string =>
  (ADVICE.find(([sign]) => sign.test(output))?.[1] ?? "Listing {what} failed, for the reason above.").replace(
    "{what}",
    what,
  );
