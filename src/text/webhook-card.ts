import type { Phrases } from "./phrase.ts";

export const WEBHOOK_CARD = {
  title: ["Discord, Slack, Telegram, ntfy or a webhook", "Discord, Slack, Telegram, ntfy ou un webhook"],
  url: ["Webhook URL", "URL du webhook"],
  on: ["Connect", "Connecter"],
  change: ["Change the URL", "Modifier l’URL"],
  save: ["Save", "Enregistrer"],
  format: ["Format", "Format"],
  recognise: ["Automatic", "Automatique"],
  secret: ["Signing secret", "Secret de signature"],
} as const satisfies Phrases;

export const WEBHOOK_FORMATS = {
  standard: ["JSON, for a program", "JSON, pour un programme"],
  discord: ["Discord", "Discord"],
  slack: ["Slack", "Slack"],
  telegram: ["Telegram", "Telegram"],
  text: ["Plain text (ntfy)", "Texte brut (ntfy)"],
} as const satisfies Phrases;
