// Solved puzzles and passed lessons follow the player. Each side keeps whatever either has.

import { api } from "./api.ts";
import { playerKey } from "./identity.ts";
import { passedLessons, solvedPuzzles } from "./preferences.ts";

const joined = <Item>(own: Item[] = [], more: Item[]): Item[] => [...new Set([...own, ...more])];

/** If it fails, the next visit makes up for it. */
export async function shareProgress(): Promise<void> {
  const token = playerKey();
  const body = { puzzles: solvedPuzzles.get() ?? [], lessons: passedLessons.get() ?? [] };
  const all = token && (await api("POST /api/me/progress", { token, body }).catch(() => undefined));
  if (!all || token !== playerKey()) return;
  solvedPuzzles.update((own) => joined(own, all.puzzles));
  passedLessons.update((own) => joined(own, all.lessons));
}

/** The home page hears only a count, so that a visit with no news costs no request. */
export function compareProgress(count: number): void {
  if (count !== (solvedPuzzles.get()?.length ?? 0) + (passedLessons.get()?.length ?? 0)) void shareProgress();
}

const LONGEST_WAIT = 800;

/** A page chooses its first puzzle or lesson after this, which a slow network does not hold up for long. */
export const awaitProgress = (): Promise<unknown> =>
  Promise.race([shareProgress(), new Promise((resolve) => setTimeout(resolve, LONGEST_WAIT))]);
