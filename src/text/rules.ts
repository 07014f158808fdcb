import type { Phrases } from "./phrase.ts";

/** The rules in brief. The game page, the lessons and the rules page all use these words. */
export const RULES = {
  round: ["A round steps diagonally forward.", "Un rond avance d’un pas en diagonale."],
  square: [
    "A square steps forward, left or right. Nothing ever goes backward.",
    "Un carré fait un pas en avant, à gauche ou à droite. Rien ne recule jamais.",
  ],
  capture: ["Land on an enemy to capture its whole stack.", "Arrivez sur un adversaire pour prendre toute sa pile."],
  stacking: [
    "Land on a friend to stack, up to three pieces.",
    "Arrivez sur une de vos pièces pour les empiler, trois au plus.",
  ],
  range: [
    "A stack goes up to one diagonal step for each round, or one straight step for each square, in one direction and without jumping.",
    "Une pile fait jusqu’à un pas en diagonale par rond, ou un pas droit par carré, dans une seule direction et sans sauter.",
  ],
  deployment: [
    "A stack can deploy instead: each step leaves the piece that made it. All of one shape go first, in one direction. It never captures.",
    "Une pile peut aussi se déployer : chaque pas dépose la pièce qui l’a fait. Toutes celles d’une forme passent d’abord, dans une même direction. Elle ne prend jamais ainsi.",
  ],
  bounce: ["A stack on its way bounces off the side edges.", "Une pile lancée rebondit sur les bords latéraux."],
  exit: ["Step past the far rank to win.", "Dépassez la dernière rangée pour gagner."],
} as const satisfies Phrases;
