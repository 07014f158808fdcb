import type { Phrases } from "./phrase.ts";

export const MANNERS = {
  mute: ["Mute their messages", "Masquer ses messages"],
  muteWhy: [
    "In this game and its rematches, and in your notifications. They are not told.",
    "Dans cette partie et ses revanches, et dans vos notifications. Votre adversaire n’en saura rien.",
  ],
  block: ["Block from my challenges", "Bloquer sur mes défis"],
  blockWhy: [
    "This game goes on. They can come back as a new player.",
    "Cette partie continue. Votre adversaire peut revenir en tant que nouveau joueur.",
  ],
  isBlocked: ["Blocked. You can undo this in Settings.", "C’est fait. Vous pouvez l’annuler dans les réglages."],
  blocked: ["Blocked from your challenges", "Bloqués sur vos défis"],
  unblock: ["Unblock", "Débloquer"],
  unnamed: ["A player with no name", "Un joueur sans nom"],
  report: ["Report something", "Signaler un abus"],
  contact: [
    "Send the link of the game or challenge to this site’s operator:",
    "Envoyez le lien de la partie ou du défi au responsable de ce site :",
  ],
  noContact: ["This site’s operator has given no contact.", "Le responsable de ce site n’a indiqué aucun contact."],
} as const satisfies Phrases;
