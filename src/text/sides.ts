import type { Color } from "../engine/index.ts";
import type { Phrase, Phrases, Say } from "./phrase.ts";

export const SIDES = { white: ["White", "Blancs"], black: ["Black", "Noirs"] } as const satisfies Phrases;

export const TO_MOVE = {
  white: ["White to move", "Trait aux Blancs"],
  black: ["Black to move", "Trait aux Noirs"],
} as const satisfies Phrases;

export const RESULTS = {
  white: ["White wins", "Les Blancs gagnent"],
  black: ["Black wins", "Les Noirs gagnent"],
  draw: ["Draw", "Partie nulle"],
  aborted: ["Game aborted", "Partie annulée"],
} as const satisfies Phrases;

export const HOW: Readonly<Record<string, Phrase | undefined>> = {
  exit: ["by getting out", "en sortant du plateau"],
  capture: ["by capturing every piece", "en prenant toutes les pièces"],
  resignation: ["by resignation", "par abandon"],
  timeout: ["on time", "au temps"],
  agreement: ["by agreement", "par accord mutuel"],
  repetition: ["by repetition", "par répétition"],
  length: ["at the move limit", "à la limite de coups"],
};

export function describeResult(say: Say, { winner, reason }: { winner: Color | null; reason: string }): string {
  const how = HOW[reason];
  return say(RESULTS[reason === "aborted" ? reason : (winner ?? "draw")]) + (how ? ` ${say(how)}` : "");
}
