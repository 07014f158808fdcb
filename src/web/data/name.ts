// The player's name. It is asked for once, where that holds nobody up, and then goes with every new seat.

import { api } from "./api.ts";
import { changePlayer, ensurePlayer } from "./player.ts";
import { knownName, nameDraft } from "./preferences.ts";

/** The player's name. Text that was left in another form counts only for someone who has none. */
export function currentName(): string {
  const draft = nameDraft.get();
  return knownName.get() || (draft?.known === "" ? draft.typed : "");
}

/** The key of this browser's player, who is made if need be, and who now has this name. */
export async function playerNamed(name: string): Promise<string> {
  const key = await ensurePlayer(name);
  if (name !== (knownName.get() ?? ""))
    await changePlayer((asPlayer) => api("PATCH /api/me", { ...asPlayer, body: { name } }));
  return key;
}
