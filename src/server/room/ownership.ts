// How a seat comes to a player, follows them and leaves them.
import { COLORS, type Color } from "../../engine/index.ts";
import { endPause, pauseUntil } from "../../game/clock.ts";
import type { RetryKey } from "../../game/match.ts";
import { replaceToken } from "../../game/seats.ts";
import { Step } from "../../game/step.ts";
import type { Owner } from "../owner.ts";
import { randomToken } from "../secrets.ts";
import type { Draft } from "./draft.ts";
import type { RoomState } from "./state.ts";
import type { Change } from "./store.ts";

export const attaching =
  (owners: RoomState["owners"] = {}) =>
  (draft: Draft): void => {
    for (const color of COLORS) if (owners[color]) draft.attach(color, owners[color]);
  };

/** A new token, and an end to all that the old one could have set up. */
function renewal({ match }: RoomState, color: Color, now: number, retry?: RetryKey): Required<Omit<Change, "first">> {
  const step = new Step(match, now);
  replaceToken(step, color, randomToken(), retry, randomToken());
  function edit(draft: Draft): void {
    draft.notifier(color).removeAll();
    draft.forgetExplored(color);
    if (match.previous) draft.owe({ kind: "tokenReplaced", color });
  }
  return { step, edit, unseats: color };
}

/** The seat's player may be a thief who took in the leaked link, so the seat leaves them. */
export function replacingLink(state: RoomState, color: Color, now: number, retry: RetryKey): Change {
  const change = renewal(state, color, now, retry);
  function edit(draft: Draft): void {
    change.edit(draft);
    draft.detach(color);
  }
  return { ...change, edit };
}

/**
 * Brings a seat into line with its player, if it is still theirs. `next` is the player as they are now, the player
 * that they were merged into, or null if they were deleted.
 */
export function following(
  state: RoomState,
  color: Color,
  player: string,
  next: Owner | null,
  now: number,
): Change | undefined {
  const owner = state.owners[color];
  if (owner?.player !== player) return undefined;
  const { mergedFrom = [] } = owner;
  // Players who were merged into each other at the same moment would hand the seat round for ever.
  if (!next || mergedFrom.includes(next.player)) return { edit: (draft) => draft.setOwner(color, undefined) };
  if (next.player !== player) {
    return { edit: (draft) => draft.attach(color, { ...next, mergedFrom: [...mergedFrom, player] }) };
  }
  if (next.revision <= owner.revision) return undefined;

  const renewed = next.seed === owner.seed ? undefined : renewal(state, color, now);
  const step = renewed?.step ?? new Step(state.match, now);
  const { vacation } = next;
  if (vacation && vacation.serial !== owner.vacation?.serial) {
    if (vacation.until) pauseUntil(step, color, vacation.until);
    else if (endPause(step, color)) step.publish();
  }
  function edit(draft: Draft): void {
    renewed?.edit(draft);
    draft.setOwner(color, next!);
  }
  return { ...renewed, step, edit };
}
