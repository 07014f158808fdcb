import { type Restoring, type Saved, saveObject, stageSaved } from "../outbox/saved.ts";
import { openChallenges } from "./challenge-state.ts";
import { relist } from "./challenges.ts";
import { CHANNEL_PREFIX, type PlayerJob, type PlayerState } from "./state.ts";
import type { Draft, PlayerStore } from "./store.ts";

/** A notice that waits now will have been sent by the time of a restore. A job that recurs must go on. */
const isOwed = (job: PlayerJob, lane: string): boolean => !lane.startsWith(CHANNEL_PREFIX) || "due" in job;

export const savePlayer = (store: PlayerStore): string | undefined =>
  store.state && saveObject(store.state, store.documents, isOwed);

/** Says whether it did: a player whom the site has, or has deleted, stays as they are. */
export function restorePlayer(store: PlayerStore, { json, origin }: Restoring): boolean {
  if (store.state) return false;
  const saved: Saved<PlayerState, PlayerJob> = JSON.parse(json);
  for (const { job } of saved.jobs) if ("opening" in job) job.opening.origin = origin;
  function edit(draft: Draft): void {
    stageSaved(saved, store.documents, draft.outbox);
    // The age of a backup is no absence.
    draft.state.seenAt &&= Date.now();
    draft.mirror();
    for (const challenge of openChallenges(draft.state)) relist(draft, challenge);
  }
  store.commit(edit, { ...saved.state, origin });
  return true;
}
