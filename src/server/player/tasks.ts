// What a player does for the rest of the site.

import { HOUR, MINUTE, SECOND } from "../../game/limits.ts";
import { isNotice, isTest } from "../channels/notices.ts";
import type { SendTask } from "../channels/subscriber.ts";
import { sendTask } from "../channels/subscriber.ts";
import { saveChallenge } from "../db/challenges.ts";
import { lastSeen, removePlayer, savePlayer } from "../db/players.ts";
import type { Env } from "../env.ts";
import { describeError, log } from "../log.ts";
import type { Outcome, Tasks } from "../objects/base.ts";
import { ask } from "../objects/call.ts";
import type { SeatId } from "../objects/shapes.ts";
import { digest } from "../secrets.ts";
import { closeIfAway } from "./challenges.ts";
import type { SeatCache } from "./seats.ts";
import { isSameSeat, ROOMS_AT_ONCE } from "./seats.ts";
import type { PlayerState, PlayerTask, PlayerTransaction } from "./state.ts";
import { currentOwner, reindexPlayer } from "./state.ts";

/** One lane serves all of a player's games, so it holds more notices than a seat's. */
const BACKLOG = 1000;

function seatOf({ job }: SendTask): SeatId | undefined {
  if (!isNotice(job)) return job.about;
  return job.kind === "event" && !isTest(job) ? { id: job.event.game.id, color: job.color } : undefined;
}

const without = (seats: SeatId[], gone: SeatId[]): SeatId[] =>
  seats.filter((seat) => !gone.some((other) => isSameSeat(seat, other)));

/** Tells some rooms how the player stands, and says which failed. Its edit notes the clocks that pause too briefly. */
async function tellSome(
  env: Env,
  told: PlayerState,
  seats: SeatId[],
): Promise<{ failed: SeatId[]; noteClocks(state: PlayerState): void }> {
  const { player, vacation } = told.owner;
  const results = await Promise.allSettled(
    seats.map(({ id, color }) => ask(env.ROOMS, id, (room) => room.syncOwner(color, player, currentOwner(told)))),
  );
  const failure = results.find((result) => result.status === "rejected");
  if (failure) log("task_failed", { lane: "syncRooms", error: describeError(failure.reason) });
  function noteClocks(state: PlayerState): void {
    if (!vacation?.until || vacation.serial !== state.owner.vacation?.serial) return;
    for (const [index, result] of results.entries()) {
      const clock = result.status === "fulfilled" && result.value;
      if (clock && (clock.pausedUntil ?? 0) < vacation.until - MINUTE)
        state.shortPauses[seats[index]!.id] = clock.pausedUntil;
    }
  }
  return { failed: seats.filter((_, index) => results[index]!.status === "rejected"), noteClocks };
}

/** The rooms that were told have stopped writing to a deleted player's list, so what they wrote last can go. */
function clearListIfDeleted(tx: PlayerTransaction): void {
  if (!tx.state.key) reindexPlayer(tx);
}

export const playerTasks = (env: Env, state: () => PlayerState, seats: SeatCache): Tasks<PlayerState, PlayerTask> => ({
  send: sendTask({
    env,
    backlog: BACKLOG,
    state,
    subscriberIn: ({ subscriber }) => subscriber,
    async find(task) {
      const { player } = state().owner;
      const about = seatOf(task);
      const seat = about && (await seats.find(env, player, about));
      return about && !seat ? undefined : { subscriber: { kind: "player", id: player }, seat };
    },
  }),

  /** Copies the player's name and the hash of their key to D1, so that listing their games wakes no object. */
  index: {
    limit: 2,
    async run() {
      const { owner, key, name, seenAt = null } = state();
      const { player: id, revision } = owner;
      await (key
        ? savePlayer(env.DB, { id, revision, name, seenAt, keyHash: await digest(key) })
        : removePlayer(env.DB, id));
    },
  },

  /** Tells these seats' rooms how the player stands, a batch at a time. A room that fails holds up no other. */
  syncRooms: {
    async run({ seats: all }) {
      const { failed, noteClocks } = await tellSome(env, state(), all.slice(0, ROOMS_AT_ONCE));
      const rest = all.slice(ROOMS_AT_ONCE);
      function edit(tx: PlayerTransaction): void {
        noteClocks(tx.state);
        // The delay leaves the rest to the alarm, which has subrequests of its own.
        if (rest.length > 0) tx.outbox.add({ kind: "syncRooms", seats: rest }, { delay: 1 });
        else clearListIfDeleted(tx);
        if (failed.length === 0) return;
        tx.state.unreached = [...failed, ...without(tx.state.unreached ?? [], failed)];
        if (tx.outbox.lanes.retryRooms) tx.outbox.hurry("retryRooms");
        else tx.outbox.add({ kind: "retryRooms" }, { delay: 2 * SECOND });
      }
      return { edit };
    },
  },

  /** Tries the rooms that failed, in turn. It counts as failing for as long as one of them does. */
  retryRooms: {
    async run(): Promise<Outcome<PlayerState, PlayerTask>> {
      const told = state();
      const batch = (told.unreached ?? []).slice(0, ROOMS_AT_ONCE);
      const { failed, noteClocks } = await tellSome(env, told, batch);
      // If the player has changed meanwhile, what these rooms heard is out of date again.
      const again = state().owner.revision === told.owner.revision ? failed : batch;
      const left = [...without(state().unreached ?? [], batch), ...again];
      function edit(tx: PlayerTransaction): void {
        noteClocks(tx.state);
        tx.state.unreached = left.length > 0 ? left : undefined;
        if (failed.length < batch.length) clearListIfDeleted(tx);
      }
      return { edit, retry: left.length === 0 ? undefined : failed.length > 0 ? { longest: HOUR } : "now" };
    },
  },

  indexChallenge: {
    lane: ({ challenge }) => `indexChallenge ${challenge.id}`,
    limit: 2,
    run: ({ revision, challenge }) => saveChallenge(env.DB, state().owner.player, revision, challenge),
  },

  /** Lists and moves do not wake the player, so D1 is asked about them before any challenge is closed. */
  checkAbsence: {
    async run() {
      const seenAt = await lastSeen(env.DB, state().owner.player);
      return { edit: (tx) => closeIfAway(tx, seenAt) };
    },
  },

  /** Begins the game for a place in a challenge. */
  openRoom: {
    lane: ({ game }) => `openRoom ${game.terms.id}`,
    run: ({ game }) => ask(env.ROOMS, game.terms.id, (room) => room.open({ ...game, origin: state().origin })),
  },
});
