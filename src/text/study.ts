import type { Phrase, Phrases } from "./phrase.ts";

export const LEVELS: readonly Phrase[] = [
  ["1 · First steps", "1 · Premiers pas"],
  ["2 · Beginner", "2 · Débutant"],
  ["3 · Regular", "3 · Habitué"],
  ["4 · Strong", "4 · Fort"],
  ["5 · Full strength", "5 · Pleine force"],
];

export const VERSUS = {
  computer: ["Computer, level {level}", "Ordinateur, niveau {level}"],
  level: ["Level", "Niveau"],
  newGame: ["New game as {color}", "Nouvelle partie avec les {color}"],
  newGameSure: ["Give up the game in progress?", "Abandonner la partie en cours ?"],
  undo: ["Undo", "Reprendre"],
  hint: ["Hint", "Indice"],
  tryThis: ["Try {move}", "Essayez {move}"],
} as const satisfies Phrases;

export const LOCAL = {
  resume: ["Back to the game", "Revenir à la partie"],
  newGame: ["New game", "Nouvelle partie"],
  turning: ["Turn the board after each move", "Tourner le plateau après chaque coup"],
} as const satisfies Phrases;

export const PUZZLES = {
  today: ["Puzzle of the day", "Problème du jour"],
  number: ["Puzzle {number}", "Problème {number}"],
  task: ["{side}: win in {count}.", "{side} : gagnez en {count} coups."],
  next: ["Next puzzle", "Problème suivant"],
  all: ["All puzzles", "Tous les problèmes"],
  done: ["Solved", "Résolu"],
  embed: ["Put it in a blog", "L’intégrer à un blog"],
  solved: ["Solved: {count} of {total}", "Résolus : {count} sur {total}"],
} as const satisfies Phrases;

export const ANALYSIS = {
  open: ["Open a record", "Ouvrir une partie"],
  paste: ["Paste a record, a position or a link", "Collez une partie, une position ou un lien"],
  file: ["Or choose a file, or drop one on the page", "Ou choisissez un fichier, ou déposez-le sur la page"],
  read: ["Read", "Lire"],
  whichGame: ["Game in this file", "Partie de ce fichier"],
  edit: ["Edit the position", "Modifier la position"],
  editHow: [
    "Choose a stack, then tap cells to place or remove it.",
    "Choisissez une pile, puis touchez des cases pour la poser ou l’ôter.",
  ],
  clear: ["Clear the board", "Vider le plateau"],
  reset: ["Usual start", "Position de départ"],
  use: ["Use this position", "Utiliser cette position"],
  turn: ["Side to move", "Trait"],
  comment: ["Comment on this move", "Commenter ce coup"],
  deleteLine: ["Delete from here", "Supprimer à partir d’ici"],
  undo: ["Undo the change", "Annuler la modification"],
  redo: ["Redo", "Rétablir"],
  promote: ["Make this the main line", "En faire la ligne principale"],
  challenge: ["Play a friend from here", "Jouer d’ici contre un ami"],
  evaluate: ["Computer evaluation", "Évaluation de l’ordinateur"],
  locked: ["The computer stays out of a game in progress.", "L’ordinateur ne se mêle pas d’une partie en cours."],
  winsIn: ["{result} in {count}", "{result} en {count}"],
  depth: ["depth {count}", "profondeur {count}"],
  review: ["Review the game", "Passer la partie en revue"],
  reviewing: ["Reviewing…", "Revue en cours…"],
  graph: ["White’s chances through the game", "Les chances des Blancs au fil de la partie"],
  better: ["better was {move}", "{move} était meilleur"],
  noTurningPoint: ["No single move turned this game.", "Aucun coup n’a fait basculer cette partie à lui seul."],
} as const satisfies Phrases;
