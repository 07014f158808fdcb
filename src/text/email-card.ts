import type { Phrases } from "./phrase.ts";

export const EMAIL_CARD = {
  title: ["By email", "Par e-mail"],
  address: ["Email address", "Adresse e-mail"],
  remindersOnly: ["Reminders only", "Rappels seulement"],
  on: ["Email me", "M’écrire"],
  unconfirmed: [
    "Click the link in the mail that we sent to {address}.",
    "Cliquez sur le lien de l’e-mail envoyé à {address}.",
  ],
} as const satisfies Phrases;
