import type { Phrases } from "./phrase.ts";

export const EMAIL_CARD = {
  title: ["By email", "Par e-mail"],
  address: ["Email address", "Adresse e-mail"],
  remindersOnly: ["Reminders only", "Rappels seulement"],
  when: ["When", "Quand"],
  digest: [
    "It comes at 8:00 if a game waits for you. A turn whose time would run short gets its own mail.",
    "Il arrive à 8 h si une partie vous attend. Un tour dont le temps manquerait a son propre e-mail.",
  ],
  unsubscribed: ["{address} · Turned off from a link in a mail.", "{address} · Désactivé depuis le lien d’un e-mail."],
  stopped: ["Games that you unsubscribed from: {count}", "Parties dont vous ne recevez plus les e-mails : {count}"],
  restart: ["Get their mail again", "Les recevoir à nouveau"],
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

export const MAIL_MODES = {
  turns: ["Each turn", "À chaque tour"],
  reminders: EMAIL_CARD.remindersOnly,
  digest: ["One digest a day", "Un résumé par jour"],
} as const satisfies Phrases;
