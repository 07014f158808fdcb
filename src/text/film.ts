import type { Phrases } from "./phrase.ts";

export const FILM = {
  noMoves: ["There is no move to show yet.", "Il n’y a pas encore de coup à montrer."],
  fromHere: ["Begin at the position shown", "Commencer à la position affichée"],
  make: ["Make the picture", "Créer l’image"],
  making: ["Making the picture", "Création de l’image"],
  stop: ["Stop", "Arrêter"],
  save: ["Save the GIF ({size})", "Enregistrer le GIF ({size})"],
  picture: ["The moves, one after another", "Les coups, l’un après l’autre"],
} as const satisfies Phrases;
