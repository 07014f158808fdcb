import { ownerOf, roundsIn, type Stack, squaresIn } from "../engine/index.ts";
import type { Phrases, Say } from "./phrase.ts";
import { SIDES } from "./sides.ts";

export const BOARD = {
  board: ["Gounki board", "Plateau de Gounki"],
  round: ["round", "rond"],
  square: ["square", "carré"],
  target: ["possible move", "coup possible"],
  out: ["Leave the board", "Sortir du plateau"],
  move: ["Move", "Déplacer"],
  deploy: ["Deploy", "Déployer"],
  step: ["Step {step} of {count}", "Pas {step} sur {count}"],
  choose: ["Choose a marked cell", "Choisissez une case"],
  back: ["Back", "Retour"],
  cancel: ["Cancel", "Annuler"],
  confirm: ["Play {move}", "Jouer {move}"],
  moves: ["Moves", "Coups"],
  first: ["First position", "Première position"],
  previous: ["Previous move", "Coup précédent"],
  next: ["Next move", "Coup suivant"],
  last: ["Last position", "Dernière position"],
  flip: ["Flip the board", "Retourner le plateau"],
} as const satisfies Phrases;

export const PUZZLE = {
  find: ["Find the best move.", "Trouvez le meilleur coup."],
  right: ["Right. Go on.", "Exact. Continuez."],
  wrong: ["{move} is not it. Try again.", "Ce n’est pas {move}. Réessayez."],
  hint: ["Hint", "Indice"],
  lookAt: ["Look at {cell}.", "Regardez en {cell}."],
  solution: ["Solution", "Solution"],
  again: ["Try again", "Réessayer"],
  solved: ["Solved!", "Résolu !"],
} as const satisfies Phrases;

export const WIDGET = {
  badAttribute: ["{name}=“{text}” is not valid", "{name}=« {text} » n’est pas valide"],
  game: ["Game", "Partie"],
  missing: ["{name} could not be loaded", "{name} n’a pas pu être chargé"],
} as const satisfies Phrases;

export const WAITING = {
  thinking: ["The computer is thinking…", "L’ordinateur réfléchit…"],
  noComputer: ["The computer could not be loaded.", "L’ordinateur n’a pas pu être chargé."],
  offline: ["No connection. Trying again…", "Pas de connexion. Nouvel essai…"],
} as const satisfies Phrases;

export function describePieces(say: Say, rounds: number, squares: number): string {
  const count = (number: number, word: string): string | never[] =>
    number ? `${number} ${word}${number > 1 ? "s" : ""}` : [];
  return [count(rounds, say(BOARD.round)), count(squares, say(BOARD.square))].flat().join(", ");
}

export const describeStack = (say: Say, stack: Stack): string =>
  `${say(SIDES[ownerOf(stack)])}, ${describePieces(say, roundsIn(stack), squaresIn(stack))}`;
