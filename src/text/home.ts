import type { Phrase, Phrases } from "./phrase.ts";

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
  recover: ["Get my games back", "Retrouver mes parties"],
  bring: ["Open a link or a file", "Ouvrir un lien ou un fichier"],
  load: ["Load games from a file", "Charger des parties depuis un fichier"],
  loaded: ["Games added: {count}. No longer valid: {failed}.", "Parties ajoutées : {count}. Périmées : {failed}."],
  badFile: [
    "This is not a file of saved Gounki games.",
    "Ce fichier ne contient pas de parties de Gounki enregistrées.",
  ],
  paste: ["Paste your private link, or a game’s", "Collez votre lien privé, ou celui d’une partie"],
  badLink: [
    "This is not the link of a game or of a player on this site.",
    "Ce n’est pas le lien d’une partie ou d’un joueur de ce site.",
  ],
  open: ["Open", "Ouvrir"],
} as const satisfies Phrases;

export const MY_GAMES = {
  title: ["My games", "Mes parties"],
  newGame: ["New game", "Nouvelle partie"],
  waiting: ["Waiting for you", "On vous attend"],
  others: ["In progress", "En cours"],
  lost: ["Lost seats", "Places perdues"],
  finished: ["Finished games", "Parties terminées"],
  lostSeat: ["Seat lost", "Place perdue"],
  lostHelp: [
    "The private link of these games was replaced. Open the new one to play on.",
    "Le lien privé de ces parties a été remplacé. Ouvrez le nouveau pour continuer.",
  ],
  keyRefused: ["This device’s private link no longer works.", "Le lien privé de cet appareil ne fonctionne plus."],
  timeLeft: ["{time} left", "Reste {time}"],
  timeUp: ["Deadline passed", "Échéance passée"],
  onVacation: ["Clock paused", "Pendule en pause"],
  lastKnown: ["Last known list: {time}.", "Dernière liste connue : {time}."],
  retry: ["Try again", "Réessayer"],
  more: ["More games", "Plus de parties"],
  asOf: ["As of {time}", "État du {time}"],
  update: ["Update the games kept only here ({count})", "Actualiser les parties gardées ici seulement ({count})"],
  unread: ["Not loaded yet", "Pas encore chargée"],
  gone: ["This game no longer exists", "Cette partie n’existe plus"],
  forget: ["Forget this game", "Oublier cette partie"],
  forgetSure: [
    "Without its private link you cannot play this game again. Forget it?",
    "Sans son lien privé, vous ne pourrez plus jouer cette partie. L’oublier ?",
  ],
} as const satisfies Phrases;

export const NEXT_GAME = ["Next game ({count})", "Suivante ({count})"] as const satisfies Phrase;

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
