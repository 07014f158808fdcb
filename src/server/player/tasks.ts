// What a player does for the rest of the site.

import { HOUR, SECOND } from "../../game/limits.ts";
import { isErased } from "../../game/summary.ts";
import { isNotice, isTest } from "../channels/notices.ts";
import type { SendTask } from "../channels/subscriber.ts";
import { sendTask } from "../channels/subscriber.ts";
import { saveChallenge } from "../db/challenges.ts";
import { lastSeen, retirePlayer, savePlayer } from "../db/players.ts";
import { FINISHED_OR_LOST, listSeats } from "../db/seats.ts";
import { membershipsOf } from "../db/tournaments.ts";
import type { Env } from "../env.ts";
import { describeError, log } from "../log.ts";
import type { Outcome, Tasks } from "../objects/base.ts";
import { ask } from "../objects/call.ts";
import type { SeatId } from "../objects/shapes.ts";
import { digest } from "../secrets.ts";
import { challengeOf, challengeView, closeIfAway } from "./challenges.ts";
import { handOver } from "./ending.ts";
import { noteReceipt } from "./invitations.ts";
import type { SeatCache } from "./seats.ts";
import { attachSeats, isSameSeat, ROOMS_AT_ONCE } from "./seats.ts";
import type { PlayerState, PlayerTask, PlayerTransaction } from "./state.ts";
import { standingOf } from "./state.ts";

/** One lane serves all of a player's games, so it holds more notices than a seat's. */
const BACKLOG = 1000;

function seatOf({ job }: SendTask): SeatId | undefined {
  if (!isNotice(job)) return job.about;
  return job.kind === "event" && !isTest(job) ? { id: job.event.game.id, color: job.color } : undefined;
}

const without = (seats: SeatId[], gone: SeatId[]): SeatId[] =>
  seats.filter((seat) => !gone.some((other) => isSameSeat(seat, other)));

/** Tells some rooms how the player stands, and gives those that failed. */
async function tellSome(env: Env, told: PlayerState, seats: SeatId[]): Promise<SeatId[]> {
  const results = await Promise.allSettled(
    seats.map(({ id, color }) => ask(env.ROOMS, id, (room) => room.syncOwner(color, standingOf(told)))),
  );
  const failure = results.find((result) => result.status === "rejected");
  if (failure) log("task_failed", { lane: "syncRooms", error: describeError(failure.reason) });
  return seats.filter((_, index) => results[index]!.status === "rejected");
}

/** A new key or an ending is told to this many finished and lost games. Older ones ask when they are next used. */
const RECENT_GAMES = 200;

/** Gives the edit that queues the news for those games. */
async function tellRecentGames(env: Env, player: string): Promise<(tx: PlayerTransaction) => void> {
  const { rows } = await listSeats(env.DB, player, RECENT_GAMES, FINISHED_OR_LOST);
  const seats = rows.filter(({ summary }) => !isErased(summary)).map(({ game, color }) => ({ id: game, color }));
  return ({ outbox }) => seats.length > 0 && outbox.add({ kind: "syncRooms", seats });
}

/** An older tournament still knows a merged player by their former id. */
const TOURNAMENTS_TOLD = 200;

async function tellTournaments(env: Env, told: PlayerState): Promise<void> {
  const memberships = await membershipsOf(env.DB, told.owner.player, TOURNAMENTS_TOLD);
  await Promise.all(
    memberships.map(({ head }) => ask(env.TOURNAMENTS, head.id, (one) => one.syncPlayer(standingOf(told)))),
  );
}

/** What the tasks see of their player, as they stand at each moment. */
interface PlayerAccess {
  state(): PlayerState;
  playing(): SeatId[];
  seats: SeatCache;
}

export const playerTasks = (env: Env, { state, playing, seats }: PlayerAccess): Tasks<PlayerState, PlayerTask> => ({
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

  /** Copies to D1 all that a list of the player's games needs, so that it wakes no object. */
  index: {
    limit: 2,
    async run() {
      const { owner, key, name, seenAt = null } = state();
      const { player: id, revision, formerIds = null, avoided = null } = owner;
      if (key) await savePlayer(env.DB, { id, revision, name, seenAt, formerIds, avoided, keyHash: await digest(key) });
      // The row must not outlive a player who has ended meanwhile.
      return { edit: (tx) => tx.state.key || handOver(tx) };
    },
  },

  /** Clears an ended player out of D1, and gives what was theirs to their successor, if they have one. */
  handOver: {
    limit: 2,
    async run({ via }) {
      const { owner, successor, bequests } = state();
      const edit = await tellRecentGames(env, owner.player);
      const left = bequests?.list ?? [];
      try {
        await retirePlayer(env.DB, owner.player, successor?.player);
        if (successor) await ask(env.PLAYERS, successor.player, (heir) => heir.inherit(left, [...via, owner.player]));
        await tellTournaments(env, state());
        return { edit };
      } catch (error) {
        // The next attempt may find the rows gone, so their games are told all the same.
        log("task_failed", { lane: "handOver", error: describeError(error) });
        return { edit, retry: { longest: HOUR } };
      }
    },
  },

  /** Tells a player's tournaments and finished games of their new key. */
  syncHistory: {
    limit: 2,
    async run() {
      await tellTournaments(env, state());
      return { edit: await tellRecentGames(env, state().owner.player) };
    },
  },

  /** Goes on with more rematches than the request that offered their first games could reach. */
  attachSeats: {
    async run(task) {
      const { rest } = await attachSeats(env, state().owner, task.seats, playing().length);
      return {
        edit: ({ outbox }) => rest.length > 0 && outbox.add({ kind: "attachSeats", seats: rest }, { delay: 1 }),
      };
    },
  },

  /** Tells these seats' rooms how the player stands, a batch at a time. A room that fails holds up no other. */
  syncRooms: {
    async run({ seats: all }) {
      const failed = await tellSome(env, state(), all.slice(0, ROOMS_AT_ONCE));
      const rest = all.slice(ROOMS_AT_ONCE);
      function edit(tx: PlayerTransaction): void {
        // The delay leaves the rest to the alarm, which has subrequests of its own.
        if (rest.length > 0) tx.outbox.add({ kind: "syncRooms", seats: rest }, { delay: 1 });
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
      const failed = await tellSome(env, told, batch);
      // If the player has changed meanwhile, what these rooms heard is out of date again.
      const again = state().owner.revision === told.owner.revision ? failed : batch;
      const left = [...without(state().unreached ?? [], batch), ...again];
      const edit = (tx: PlayerTransaction): unknown => (tx.state.unreached = left.length > 0 ? left : undefined);
      return { edit, retry: left.length === 0 ? undefined : failed.length > 0 ? { longest: HOUR } : "now" };
    },
  },

  indexChallenge: {
    lane: ({ challenge }) => `indexChallenge ${challenge.id}`,
    limit: 2,
    async run({ revision, challenge, invitee }) {
      await saveChallenge(env.DB, state().owner.player, revision, challenge, invitee);
      return { edit: (tx) => tx.state.key || handOver(tx) };
    },
  },

  /** Tells someone of an invitation, and learns whether it may wait for them. */
  invite: {
    lane: ({ id }) => `invite ${id}`,
    async run({ id }) {
      const { owner, origin } = state();
      const stored = challengeOf(state(), id);
      if (!stored || stored.closed) return;
      const invitation = {
        from: { player: owner.player, formerIds: owner.formerIds },
        challenge: challengeView(stored, origin),
      };
      const receipt = await ask(env.PLAYERS, stored.invitee!.player, (invitee) =>
        invitee.receiveInvitation(invitation),
      );
      return { edit: (tx) => noteReceipt(tx, id, receipt) };
    },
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
