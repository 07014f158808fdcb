import type { Phrases } from "./phrase.ts";

export const AUTHOR = {
  introduction: ["Introduction", "Introduction"],
  lead: ["Comment before this move", "Commentaire avant ce coup"],
  assessment: ["Who stands better", "Qui est mieux"],
  draw: ["Draw arrows and mark cells", "Tracer des flèches et marquer des cases"],
  drawHow: [
    "Tap two cells for an arrow, or one twice to mark it.",
    "Touchez deux cases pour une flèche, ou deux fois la même pour la marquer.",
  ],
  drawFrom: [
    "Tap the arrow’s end, or {cell} again to mark it.",
    "Touchez le bout de la flèche, ou de nouveau {cell} pour marquer cette case.",
  ],
  erase: ["Erase", "Effacer"],
  names: ["Players and event", "Joueurs et événement"],
  done: ["Done", "Terminé"],
  tried: ["Tried moves, not played in the game", "Coups essayés, non joués dans la partie"],
  puzzle: ["Make a puzzle from here", "Créer un problème à partir d’ici"],
  puzzleHow: [
    "The solution starts with {move}. A variation marked ?, ?? or ?! is a wrong try, answered with your reply and comment. Any other is also right.",
    "La solution commence par {move}. Une variante marquée ?, ?? ou ?! est un mauvais essai, qui reçoit votre réponse et votre commentaire. Toute autre est juste aussi.",
  ],
  noSolution: [
    "No solution follows this position. Play it on the board, with no ? on its first move, then step back to where the puzzle starts.",
    "Aucune solution ne suit cette position. Jouez-la sur le plateau, sans ? sur son premier coup, puis revenez là où le problème commence.",
  ],
} as const satisfies Phrases;

export const MARK_NAMES = {
  1: ["Good move", "Bon coup"],
  2: ["Mistake", "Erreur"],
  3: ["Brilliant move", "Coup brillant"],
  4: ["Blunder", "Gaffe"],
  5: ["Interesting move", "Coup intéressant"],
  6: ["Dubious move", "Coup douteux"],
  10: ["Equal", "Égalité"],
  13: ["Unclear", "Position incertaine"],
  14: ["White is slightly better", "Léger avantage blanc"],
  15: ["Black is slightly better", "Léger avantage noir"],
  16: ["White is better", "Avantage blanc"],
  17: ["Black is better", "Avantage noir"],
  18: ["White is winning", "Avantage blanc décisif"],
  19: ["Black is winning", "Avantage noir décisif"],
} as const satisfies Phrases;

export const INK_NAMES = {
  G: ["Green", "Vert"],
  R: ["Red", "Rouge"],
  Y: ["Yellow", "Jaune"],
  B: ["Blue", "Bleu"],
} as const satisfies Phrases;

export const TAG_NAMES = {
  White: ["White player", "Joueur des Blancs"],
  Black: ["Black player", "Joueur des Noirs"],
  Event: ["Event", "Événement"],
} as const satisfies Phrases;
