import type { Phrases } from "./phrase.ts";

export const WEBHOOK_CARD = {
  title: ["Discord, Slack or a webhook", "Discord, Slack ou un webhook"],
  url: ["Webhook URL", "URL du webhook"],
  on: ["Connect", "Connecter"],
  secret: ["Signing secret", "Secret de signature"],
} as const satisfies Phrases;
