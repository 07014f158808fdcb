import type { Phrases } from "./phrase.ts";

export const HOME = {
  race: ["A race to get one piece off the far edge.", "Une course pour sortir une pièce par le bord adverse."],
  pieces: [
    "Rounds and squares stack to go further, then deploy and bounce.",
    "Ronds et carrés s’empilent pour aller plus loin, se déploient et rebondissent.",
  ],
  link: [
    "Send a friend a link and move when you like. No account.",
    "Envoyez un lien à un ami et jouez à votre rythme. Sans compte.",
  ],
  create: ["Play a friend", "Jouer contre un ami"],
  options: ["Name, colour and clock", "Nom, couleur et cadence"],
  color: ["Your colour", "Votre couleur"],
  random: ["Random", "Au hasard"],
  clock: ["Clock", "Cadence"],
  fromPosition: ["The game starts from this position.", "La partie commence dans cette position."],
  learn: ["Learn in five minutes", "Apprendre en cinq minutes"],
  myGames: ["My games", "Mes parties"],
  finished: ["Finished games", "Parties terminées"],

  unavailable: ["Cannot be loaded", "Chargement impossible"],
  forget: ["Forget this game on this device", "Oublier cette partie sur cet appareil"],
  forgetSure: [
    "Without its private link you cannot play this game again. Forget it?",
    "Sans son lien privé, vous ne pourrez plus jouer cette partie. L’oublier ?",
  ],
  devices: ["Games on another device", "Parties sur un autre appareil"],
  save: ["Save my games to a file", "Enregistrer mes parties dans un fichier"],
  saveWarning: ["Whoever has the file can play for you.", "Qui a ce fichier peut jouer en votre nom."],
  load: ["Load games from a file", "Charger des parties depuis un fichier"],
  loaded: ["Games added: {count}. No longer valid: {failed}.", "Parties ajoutées : {count}. Périmées : {failed}."],
  badFile: [
    "This is not a file of saved Gounki games.",
    "Ce fichier ne contient pas de parties de Gounki enregistrées.",
  ],
  paste: ["Or paste a game’s link", "Ou collez le lien d’une partie"],
  badLink: ["This is not the link of a game on this site.", "Ce n’est pas le lien d’une partie de ce site."],
  open: ["Open", "Ouvrir"],
} as const satisfies Phrases;

export const ARCHIVE = {
  empty: ["No game has been listed yet.", "Aucune partie n’a encore été inscrite."],
  length: ["{count} moves", "{count} coups"],
  more: ["Older games", "Parties plus anciennes"],
  export: ["Download these games", "Télécharger ces parties"],
} as const satisfies Phrases;

export const MAIL_PAGE = {
  confirmed: [
    "Done. We will write to {address} about this game.",
    "C’est fait. Nous écrirons à {address} pour cette partie.",
  ],
  back: ["Go to the game", "Aller à la partie"],
  game: ["Stop mail for this game", "Ne plus rien recevoir pour cette partie"],
  all: ["Stop all mail to my address", "Ne plus rien recevoir à mon adresse"],
  none: ["Allow mail to my address again", "Autoriser à nouveau les e-mails à mon adresse"],
  confirmedButOff: [
    "{address} is confirmed, but mail was turned off for this game. You can turn it on from the game’s page.",
    "{address} est confirmée, mais les e-mails de cette partie ont été désactivés. Vous pouvez les activer depuis sa page.",
  ],
  subscribed: ["Mail is on for this game.", "Les e-mails de cette partie sont activés."],
  unsubscribed: [
    "You will get no more mail for this game. You can turn it on from the game’s page.",
    "Vous ne recevrez plus d’e-mail pour cette partie. Vous pouvez les activer depuis sa page.",
  ],
  blocked: ["You will get no more mail from this site.", "Vous ne recevrez plus d’e-mail de ce site."],
  allowed: [
    "Mail is allowed again, and your games have resumed.",
    "Les e-mails sont à nouveau autorisés, et reprennent pour vos parties.",
  ],
  unfinished: [
    "Mail has not resumed yet for some of your games.",
    "Les e-mails n’ont pas encore repris pour certaines de vos parties.",
  ],
  finish: ["Resume mail for them", "Les reprendre"],
  badLink: [
    "This link is no longer valid, or was cut short. Try the one in our latest mail.",
    "Ce lien n’est plus valide, ou a été tronqué. Essayez celui de notre dernier e-mail.",
  ],
  noLink: [
    "Open this page from the link in one of our mails.",
    "Ouvrez cette page depuis le lien d’un de nos e-mails.",
  ],
} as const satisfies Phrases;
