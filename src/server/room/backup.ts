import { COLORS } from "../../engine/index.ts";
import { resumeFromBackup } from "../../game/outage.ts";
import { Step } from "../../game/step.ts";
import { findGame } from "../db/games.ts";
import { type Restoring, type Saved, saveObject, stageSaved } from "../outbox/saved.ts";
import type { Draft } from "./draft.ts";
import { channelOfLane, type RoomJob, type RoomState } from "./state.ts";
import type { RoomStore } from "./store.ts";

/** A notice that waits now will have been sent by the time of a restore. */
const isOwed = (job: RoomJob, lane: string): boolean => !channelOfLane(lane) && job.kind !== "forward";

export const saveRoom = (store: RoomStore): string | undefined =>
  store.state && saveObject(store.state, store.documents, isOwed);

/** Says whether it did: a game that the site has, has archived or has removed stays as it is. */
export async function restoreRoom(
  store: RoomStore,
  database: D1Database,
  { json, savedAt, origin }: Restoring,
): Promise<boolean> {
  const saved: Saved<RoomState, RoomJob> = JSON.parse(json);
  const { match, owners, listing } = saved.state;
  const archived = store.vacant ? await findGame(database, match.id) : undefined;
  if (!store.vacant || archived === null || (archived && archived.version > match.version)) return false;

  const step = new Step(match, Date.now());
  resumeFromBackup(step, savedAt);
  // The site went on during its backup, so the tables and the players may be of another moment than this room.
  function edit(draft: Draft): void {
    stageSaved(saved, store.documents, draft.outbox);
    draft.owe({ kind: "enrol" });
    if (match.result && archived?.version !== match.version) draft.owe({ kind: "archive" });
    if (match.result && listing) draft.owe({ kind: "index" });
    for (const color of COLORS) {
      const player = owners[color]?.player;
      if (player) draft.owe({ kind: "report", color, player });
    }
  }
  store.commit({ first: { ...saved.state, origin }, step, edit });
  return true;
}
