import type { Phrases } from "./phrase.ts";

/** What mail, push and chat say. */
export const NOTICES = {
  joined: ["{name} joined your game", "{name} a rejoint votre partie"],
  rematch: ["Your rematch has begun", "Votre revanche a commencé"],
  moved: ["{name} played {move}", "{name} a joué {move}"],
  takeback: ["{name} agreed to the takeback", "{name} accepte la reprise du coup"],
  reminder: ["{name} is waiting for your move", "{name} attend votre coup"],
  final: ["Your time is nearly up", "Votre temps est presque écoulé"],
  message: ["{name} sent a message", "{name} vous a écrit"],
  test: ["This is a test: notifications work", "Ceci est un essai : les notifications fonctionnent"],
  quote: ["{name} says: “{text}”", "{name} dit : « {text} »"],
  deadline: ["Move by {time}.", "Jouez avant le {time}."],
} as const satisfies Phrases;

export const MAIL = {
  subject: ["Gounki: {title} ({id})", "Gounki : {title} ({id})"],
  open: ["Open your game", "Ouvrir votre partie"],
  private: [
    "This link plays for you, so do not forward this mail.",
    "Ce lien joue en votre nom : ne transférez pas cet e-mail.",
  ],
  reply: [
    "To move, reply to this mail with your move on a line of its own.",
    "Pour jouer, répondez à cet e-mail avec votre coup sur une ligne à part.",
  ],
  notation: [
    "Write the starting cell, a dash and the last cell; for a deployment, the starting cell, a star and each cell in turn.",
    "Écrivez la case de départ, un tiret et la case d’arrivée ; pour un déploiement, la case de départ, une étoile et chaque case dans l’ordre.",
  ],
  legend: ["R round, S square; capitals are White’s.", "R rond, S carré ; les majuscules sont aux Blancs."],
  unsubscribe: ["Stop mail for this game, or all mail", "Ne plus recevoir d’e-mails pour cette partie, ou aucun"],
  notPlayed: ["Your reply played no move", "Votre réponse n’a joué aucun coup"],
  noMove: [
    "We found no move in it, outside the quoted text.",
    "Nous n’y avons trouvé aucun coup en dehors du texte cité.",
  ],
  unsureMove: [
    "We could not tell if you meant to play {moves}. If so, send it on a line of its own.",
    "Nous ne savons pas si vous vouliez jouer {moves}. Si oui, envoyez-le sur une ligne à part.",
  ],
  manyMoves: [
    "It holds more than one move ({moves}). Which do you mean?",
    "Elle contient plusieurs coups ({moves}). Lequel choisissez-vous ?",
  ],
  confirmSubject: ["Confirm your address for Gounki", "Confirmez votre adresse pour Gounki"],
  confirmWhy: [
    "Someone, probably you, asked for mail at this address about a game of Gounki.",
    "Quelqu’un, vous sans doute, a demandé à recevoir à cette adresse les e-mails d’une partie de Gounki.",
  ],
  confirm: ["Confirm my address", "Confirmer mon adresse"],
  confirmIgnore: [
    "If it was not you, do nothing: you will hear no more of this game.",
    "Si ce n’est pas vous, ne faites rien : vous n’entendrez plus parler de cette partie.",
  ],
  tooLarge: ["The mail is too large. Send the move alone.", "L’e-mail est trop gros. Envoyez le coup seul."],
  badAddress: [
    "This reply address is not valid. Reply to your latest mail, from the address that it was sent to.",
    "Cette adresse de réponse n’est pas valide. Répondez à votre dernier e-mail, depuis l’adresse qui l’a reçu.",
  ],
} as const satisfies Phrases;
