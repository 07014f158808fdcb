import type { Phrases } from "./phrase.ts";

export const EMAIL_CARD = {
  title: ["By email", "Par e-mail"],
  address: ["Email address", "Adresse e-mail"],
  remindersOnly: ["Reminders only", "Rappels seulement"],
  on: ["Email me", "M’écrire"],
  unconfirmed: [
    "Waiting for confirmation. Click the link in the mail to {address}.",
    "En attente de confirmation. Cliquez sur le lien de l’e-mail adressé à {address}.",
  ],
  notSent: ["{address} is not confirmed", "{address} n’est pas confirmée"],
  resend: ["Resend", "Renvoyer"],
  resent: ["Another mail is on its way.", "Un autre e-mail est en route."],
  edit: ["Edit the address", "Modifier l’adresse"],
  save: ["Save", "Enregistrer"],
  blocked: [
    "{address} is blocked: it asked for no mail from this site. To allow it, open the link at the foot of any mail about a game, and press “Allow mail to my address again”.",
    "{address} est bloquée : elle refuse tout e-mail de ce site. Pour l’autoriser, ouvrez le lien au bas de l’e-mail d’une partie, puis « Autoriser à nouveau les e-mails à mon adresse ».",
  ],
} as const satisfies Phrases;
