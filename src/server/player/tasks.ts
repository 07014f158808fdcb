import { MINUTE } from "../../game/limits.ts";
import { saveChallenge } from "../db/challenges.ts";
import { removePlayer, savePlayer } from "../db/players.ts";
import type { Env } from "../env.ts";
import { digest } from "../secrets.ts";
import { checkAbsence } from "./absence.ts";
import { type PlayerState, type SeatRef, standingOf, type Task } from "./state.ts";
import type { Draft } from "./store.ts";

/** A request or an alarm has 50 subrequests. */
export const ROOMS_AT_ONCE = 40;

/** What a task that is done changes in the player. */
type Sequel = (draft: Draft) => void;

async function mirror({ DB }: Env, { owner, key, name, seenAt }: PlayerState): Promise<void> {
  const { player: id, revision } = owner;
  await (key
    ? savePlayer(DB, { id, revision, name, seenAt: seenAt ?? null, keyHash: await digest(key) })
    : removePlayer(DB, id));
}

/** Tells some of the rooms, and leaves the rest to the alarm. One that fails holds up no other. */
async function sweep(env: Env, state: PlayerState, seats: SeatRef[]): Promise<Sequel> {
  const { player, vacation } = state.owner;
  const batch = seats.slice(0, ROOMS_AT_ONCE);
  const results = await Promise.allSettled(
    batch.map(({ id, color }) => env.ROOMS.getByName(id).follow(color, player, standingOf(state))),
  );
  return ({ state: now, outbox, mirror }) => {
    const failed = batch.filter((_, index) => results[index]!.status === "rejected");
    const rest = seats.slice(ROOMS_AT_ONCE);
    if (rest.length > 0) outbox.add("sweep", { kind: "sweep", seats: rest }, { hold: 1, limit: Infinity });
    if (failed.length > 0) outbox.add("resweep", { kind: "sweep", seats: failed }, { hold: MINUTE, limit: Infinity });
    // The rooms told have stopped writing to a deleted player's list, so what they wrote last can go.
    if (!now.key && rest.length === 0) mirror();
    if (!vacation?.until || vacation.serial !== now.owner.vacation?.serial) return;
    for (const [index, result] of results.entries()) {
      const clock = result.status === "fulfilled" && result.value;
      const isShort = clock && (clock.pausedUntil ?? 0) < vacation.until - MINUTE;
      if (isShort) now.shortPauses[batch[index]!.id] = clock.pausedUntil;
    }
  };
}

/** Each task is harmless to repeat. */
export async function runTask(env: Env, state: PlayerState, task: Task): Promise<Sequel> {
  if (task.kind === "sweep") return sweep(env, state, task.seats);
  if (task.kind === "absence") return checkAbsence(env.DB, state.owner.player);
  if (task.kind === "mirror") await mirror(env, state);
  else if (task.kind === "challenge") await saveChallenge(env.DB, state.owner.player, task.revision, task.challenge);
  else await env.ROOMS.getByName(task.opening.terms.id).open(task.opening);
  return () => undefined;
}
