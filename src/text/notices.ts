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

/** The same, when a challenge closes by itself. */
export const CLOSING = {
  subject: ["Gounki: your challenge has closed", "Gounki : votre défi est fermé"],
  away: [
    "You have been away for two weeks, so nobody can take your challenges any more.",
    "Après deux semaines d’absence de votre part, plus personne ne peut relever vos défis.",
  ],
  timeouts: [
    "Your challenge has closed, because your time ran out in two of its games in a row.",
    "Votre défi est fermé, car votre temps s’est écoulé dans deux de ses parties de suite.",
  ],
  next: [
    "Games in progress go on, and you can post a new challenge.",
    "Les parties en cours continuent, et vous pouvez lancer un nouveau défi.",
  ],
} as const satisfies Phrases;

export const MAIL = {
  subject: ["Gounki: {title} ({id})", "Gounki : {title} ({id})"],
  open: ["Open your game", "Ouvrir votre partie"],
  private: [
    "This link plays for you, so do not forward this mail.",
    "Ce lien joue en votre nom : ne transférez pas cet e-mail.",
  ],
  legend: ["R round, S square; capitals are White’s.", "R rond, S carré ; les majuscules sont aux Blancs."],
  unsubscribe: ["Stop mail for this game, or all mail", "Ne plus recevoir d’e-mails pour cette partie, ou aucun"],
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
} as const satisfies Phrases;
