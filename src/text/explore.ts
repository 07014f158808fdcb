import type { Phrases } from "./phrase.ts";

export const EXPLORE = {
  title: ["Exploring · {state}", "Exploration · {state}"],
  how: [
    "Move both sides. Nothing is played, and only you see your lines.",
    "Jouez pour les deux camps. Rien n’est envoyé à l’adversaire, et vous seul voyez vos lignes.",
  ],
  inGame: ["In the game: {state}", "Dans la partie : {state}"],
  movedOn: ["In the game: {move} · {state}", "Dans la partie : {move} · {state}"],
  astray: [
    "The game is no longer here, so these moves are not saved.",
    "La partie n’en est plus là : ces coups ne sont pas enregistrés.",
  ],
  present: ["The game’s position", "La position de la partie"],
  leave: ["Back to the game", "Retour à la partie"],
  play: ["Play this move", "Jouer ce coup"],
  lines: ["Your lines", "Vos lignes"],
  remove: ["Delete from {move}", "Effacer depuis {move}"],
  removed: ["Deleted from {move}.", "Effacé depuis {move}."],
  undo: ["Undo", "Rétablir"],
  saving: ["Not saved yet", "Pas encore enregistré"],
  saved: ["Saved, for your other devices too", "Enregistré, pour vos autres appareils aussi"],
  failed: [
    "Your lines could not be saved or brought up to date. Trying again…",
    "Vos lignes n’ont pas pu être enregistrées ou mises à jour. Nouvel essai…",
  ],
  full: [
    "There is room for {lines} lines of {plies} half-moves. Moves beyond that are not saved.",
    "Il y a place pour {lines} lignes de {plies} demi-coups. Les coups en plus ne sont pas enregistrés.",
  ],
} as const satisfies Phrases;

export const CONDITIONAL = {
  make: ["Make conditional", "Rendre conditionnelle"],
  armed: ["Conditional", "Conditionnelle"],
  cancel: ["Cancel", "Annuler"],
  cancelLine: ["Cancel the conditional line {line}", "Annuler la ligne conditionnelle {line}"],
  how: [
    "If the game follows a conditional line, your replies in it are played for you at once.",
    "Si la partie suit une ligne conditionnelle, vos réponses y sont jouées pour vous aussitôt.",
  ],
  ownTurn: ["You still play the first move yourself.", "Le premier coup reste à jouer vous-même."],
  tooLong: [
    "A conditional line has at most {plies} half-moves. Step back first.",
    "Une ligne conditionnelle compte au plus {plies} demi-coups. Reculez d’abord.",
  ],
} as const satisfies Phrases;
