import type { Phrases } from "./phrase.ts";

/** Apart from the other problems, because the game page says these before any request. */
export const INVITE_PROBLEMS = {
  seat_taken: ["Someone has already taken this invite.", "Quelqu’un a déjà accepté cette invitation."],
  invite_expired: [
    "This invite has expired or was cancelled. Ask for a new game.",
    "Cette invitation a expiré ou a été annulée. Demandez une nouvelle partie.",
  ],
} as const satisfies Phrases;
