import type { Phrases } from "./phrase.ts";

/** A player's mails that are about no one game, and the pages that their links open. */
export const PLAYER_MAIL = {
  confirmWhy: [
    "Someone, probably you, asked for mail at this address about their games of Gounki.",
    "Quelqu’un, vous sans doute, a demandé à recevoir à cette adresse les e-mails de ses parties de Gounki.",
  ],
  confirmIgnore: [
    "If it was not you, do nothing: you will hear no more of these games.",
    "Si ce n’est pas vous, ne faites rien : vous n’entendrez plus parler de ces parties.",
  ],
  testSubject: ["Gounki: a test", "Gounki : un essai"],
  digestSubject: ["Gounki: the games that wait for you", "Gounki : les parties qui vous attendent"],
  more: ["See the other games that wait", "Voir les autres parties en attente"],
  private: [
    "These links play for you, so do not forward this mail.",
    "Ces liens jouent en votre nom : ne transférez pas cet e-mail.",
  ],
  unsubscribe: ["Stop mail about my games, or all mail", "Ne plus recevoir d’e-mails pour mes parties, ou aucun"],
  linkSubject: ["Your link to your Gounki games", "Votre lien vers vos parties de Gounki"],
  linkWhy: [
    "Open this link on the device that should have your games. It works once, for {count} minutes.",
    "Ouvrez ce lien sur l’appareil qui doit recevoir vos parties. Il sert une fois, pendant {count} minutes.",
  ],
  openGames: ["Open my games", "Ouvrir mes parties"],
  linkIgnore: [
    "It opens all your games, so give it to nobody. If you did not ask for it, do nothing.",
    "Il ouvre toutes vos parties : ne le donnez à personne. Si vous ne l’avez pas demandé, ne faites rien.",
  ],
  recoverWhy: [
    "This brings your games to this browser. The link works only once.",
    "Ceci apporte vos parties dans ce navigateur. Le lien ne sert qu’une fois.",
  ],
  usedLink: [
    "This link was used already, has expired or was cut short.",
    "Ce lien a déjà servi, a expiré ou a été tronqué.",
  ],
  confirmed: [
    "Done. We will write to {address} about your games.",
    "C’est fait. Nous écrirons à {address} pour vos parties.",
  ],
  confirmedButOff: [
    "{address} is confirmed, but mail was turned off. You can turn it on from your notifications.",
    "{address} est confirmée, mais les e-mails ont été désactivés. Vous pouvez les activer depuis vos notifications.",
  ],
  stop: ["Stop mail about my games", "Ne plus rien recevoir pour mes parties"],
  subscribed: ["Mail about your games is on.", "Les e-mails de vos parties sont activés."],
  unsubscribed: [
    "Mail about your games is off, except where a game has an address of its own.",
    "Les e-mails de vos parties sont désactivés, sauf pour celles qui ont leur propre adresse.",
  ],
  settings: ["Go to my notifications", "Aller à mes notifications"],
} as const satisfies Phrases;

export const MAIL_MY_LINK = {
  title: ["Games missing on this device?", "Des parties manquent sur cet appareil ?"],
  address: ["Confirmed address", "Adresse confirmée"],
  send: ["Mail me my link", "M’envoyer mon lien"],
  sent: [
    "If you confirmed {address} for all your games, a link is on its way. It works once, for {count} minutes. An address gets five a day at most.",
    "Si vous avez confirmé {address} pour toutes vos parties, un lien est en route. Il sert une fois, pendant {count} minutes. Une adresse en reçoit cinq par jour au plus.",
  ],
} as const satisfies Phrases;
