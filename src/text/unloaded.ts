import type { Phrases } from "./phrase.ts";

export const UNLOADED = {
  page: ["This page has not loaded.", "Cette page ne s’est pas chargée."],
  lastKnown: ["Last known position", "Dernière position connue"],
  seen: [
    "As this device saw it on {time}. The game may have moved on.",
    "Vue sur cet appareil le {time}. La partie a peut-être avancé.",
  ],
} as const satisfies Phrases;
