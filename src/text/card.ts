import type { Phrases } from "./phrase.ts";

/** What the card of every channel says. */
export const CARD = {
  test: ["Send a test", "Envoyer un essai"],
  off: ["Turn off", "Désactiver"],
  enable: ["Turn back on", "Réactiver"],
  idle: ["On.", "Activé."],
  worked: ["The last delivery worked.", "Le dernier envoi a réussi."],
  retrying: [
    "The last delivery failed: {why}. We will try again.",
    "Le dernier envoi a échoué : {why}. Nous réessaierons.",
  ],
  disabled: ["Turned off after a failure: {why}.", "Désactivé après un échec : {why}."],
  dropped: ["Events not delivered: {count}.", "Événements non transmis : {count}."],
} as const satisfies Phrases;

export const FAILURES = {
  status: ["the server answered {status}", "le serveur a répondu {status}"],
  timeout: ["the server did not answer in time", "le serveur n’a pas répondu à temps"],
  network: ["the server could not be reached", "le serveur est injoignable"],
  mail: ["the mail could not be sent", "l’e-mail n’a pas pu partir"],
  mail_refused: ["the mail service refuses this address", "le service d’e-mail refuse cette adresse"],
  mail_limit: ["the site has reached its daily limit of mails", "le site a atteint sa limite quotidienne d’e-mails"],
  unsubscribed: ["the address has unsubscribed", "l’adresse s’est désabonnée"],
} as const satisfies Phrases;

export const PLAYER_CARDS = {
  title: ["Notifications", "Notifications"],
  scope: ["For all your games, present and future.", "Pour toutes vos parties, présentes et à venir."],
} as const satisfies Phrases;
