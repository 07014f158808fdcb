// What a player does for the rest of the site.

import { HOUR } from "../../game/limits.ts";
import { isNotification, isTest } from "../channels/notifications.ts";
import { type SendTask, sendTask } from "../channels/subscriber.ts";
import { saveChallenge } from "../db/challenges.ts";
import { lastActed, retirePlayer, savePlayer } from "../db/players.ts";
import { membershipsOf } from "../db/tournaments.ts";
import type { Env } from "../env.ts";
import { describeError, log } from "../log.ts";
import { INTERNAL, MAX_CALLS, remote } from "../objects/rpc.ts";
import type { SeatId } from "../objects/shapes.ts";
import type { Tasks } from "../objects/store.ts";
import { peerRoom, peerTournament } from "../peers.ts";
import type { Account } from "./account.ts";
import { challengeOf, challengeView, closeIfAway } from "./challenge-state.ts";
import type { Challenges } from "./challenges.ts";
import { noteReceipt } from "./invitations.ts";
import { waitingGames } from "./list.ts";
import { attachSeats, findWaitingSeats, type SeatCache } from "./seats.ts";
import type { PlayerState, PlayerStore, PlayerTask, PlayerTransaction, Transfer } from "./state.ts";
import { queueNow, seatsOf, statusOf } from "./state.ts";

/** One queue serves all of a player's games, so it holds more notifications than a seat's. */
const BACKLOG = 1000;

/** An older tournament still knows a merged player by their former id. */
const TOURNAMENTS_TOLD = 200;

const otherPlayer = (env: Env, id: string) =>
  remote<{ account: Account; challenges: Challenges }>(env.PLAYERS, id, INTERNAL);

function seatOf({ content }: SendTask): SeatId | undefined {
  if (!isNotification(content)) return content.about;
  return content.kind === "event" && !isTest(content) ? { id: content.event.game.id, color: content.color } : undefined;
}

/** Moves the rows of the last player in `chain` to `to`, and gives `to` the transfers. If `to` has ended too, it goes on. */
async function passOn(env: Env, chain: string[], to: string | undefined, transfers: Transfer[]): Promise<void> {
  await retirePlayer(env.DB, chain.at(-1)!, to);
  if (!to || chain.includes(to)) return;
  const ended = await otherPlayer(env, to).account.absorb(transfers);
  if (ended) await passOn(env, [...chain, to], ended.successor?.player, transfers);
}

/** A row that was on its way to D1 must not outlive a player who has ended meanwhile. */
function retireAgainIfEnded(tx: PlayerTransaction): void {
  if (!tx.state.key) queueNow(tx, "retire");
}

export function playerTasks(env: Env, store: PlayerStore, seats: SeatCache): Tasks<PlayerState, PlayerTask> {
  const state = (): PlayerState => store.requireState();
  return {
    send: sendTask({
      env,
      backlog: BACKLOG,
      state,
      subscriberIn: ({ subscriber }) => subscriber,
      async find(task) {
        const { player } = state().owner;
        const about = seatOf(task);
        const seat = about && (await seats.find(env, player, about));
        if (about && !seat) return undefined;
        return {
          subscriber: { kind: "player", id: player },
          seat,
          findWaiting: (isWanted, limit) => findWaitingSeats(env, player, isWanted, limit),
          countOthersWaiting: async (game) => (await waitingGames(env, player, game)).waiting.length,
        };
      },
    }),

    /** Enters the player in D1, by which a backup finds them. */
    index: {
      limit: 2,
      async run() {
        const { player: id, revision, formerIds = null } = state().owner;
        if (state().key) await savePlayer(env.DB, { id, revision, formerIds });
        return { edit: retireAgainIfEnded };
      },
    },

    /** Clears an ended player out of D1, and gives what was theirs to their successor, if they have one. */
    retire: {
      limit: 2,
      run() {
        const { owner, successor, transfers } = state();
        return passOn(env, [owner.player], successor?.player, transfers?.list ?? []);
      },
    },

    /** Tells a player's tournaments of their new key, or of their ending. */
    syncTournaments: {
      limit: 2,
      async run() {
        const memberships = await membershipsOf(env.DB, state().owner.player, TOURNAMENTS_TOLD);
        await Promise.all(memberships.map(({ head }) => peerTournament(env, head.id).syncPlayer(statusOf(state()))));
      },
    },

    /** Tells the rolling editions that a player is in that they may be free again, after a vacation or a block. */
    wakeSeasons: {
      limit: 2,
      async run() {
        const memberships = await membershipsOf(env.DB, state().owner.player, TOURNAMENTS_TOLD);
        const rolling = memberships.filter(({ head }) => head.format === "rolling" && head.status === "playing");
        await Promise.all(rolling.map(({ head }) => peerTournament(env, head.id).syncPlayer(statusOf(state()))));
      },
    },

    /** Sends the player's status to the rooms that lack it. A room that fails holds up no other, and is tried again. */
    syncRooms: {
      async run() {
        const { unsynced = [] } = state();
        const status = statusOf(state());
        const results = await Promise.allSettled(
          unsynced.slice(0, MAX_CALLS).map(({ id, color }) => peerRoom(env, id).seats.syncPlayer(color, status)),
        );
        const failure = results.find((result) => result.status === "rejected");
        if (failure) log("task_failed", { lane: "syncRooms", error: describeError(failure.reason) });
        const left = [
          ...unsynced.slice(MAX_CALLS),
          ...unsynced.filter((_, index) => results[index]?.status === "rejected"),
        ];
        return {
          edit: (tx) => (tx.state.unsynced = left.length > 0 ? left : undefined),
          retry: left.length > 0 ? { longest: HOUR } : undefined,
        };
      },
    },

    /** Goes on with more rematches than the request that offered their first games could reach. */
    attachSeats: {
      needsOpenSite: true,
      async run(task) {
        const { rest } = await attachSeats(env, state().owner, task.seats, seatsOf(store).length);
        return {
          edit: ({ outbox }) => rest.length > 0 && outbox.add({ kind: "attachSeats", seats: rest }, { delay: 1 }),
        };
      },
    },

    indexChallenge: {
      queue: ({ challenge }) => `indexChallenge ${challenge.id}`,
      limit: 2,
      async run({ revision, challenge, invitee }) {
        await saveChallenge(env.DB, state().owner.player, revision, challenge, invitee);
        return { edit: retireAgainIfEnded };
      },
    },

    /** Tells someone of an invitation, and learns whether it may wait for them. */
    invite: {
      needsOpenSite: true,
      queue: ({ id }) => `invite ${id}`,
      async run({ id }) {
        const { owner, origin } = state();
        const stored = challengeOf(state(), id);
        if (!stored || stored.closed) return;
        const receipt = await otherPlayer(env, stored.invitee!.player).challenges.receiveInvitation({
          from: { player: owner.player, formerIds: owner.formerIds },
          challenge: challengeView(stored, origin),
        });
        return { edit: (tx) => noteReceipt(tx, id, receipt) };
      },
    },

    /** A move does not wake the player, so D1 is asked about their moves before any challenge is closed. */
    checkAbsence: {
      needsOpenSite: true,
      async run() {
        const actedAt = await lastActed(env.DB, state().owner.player);
        return { edit: (tx) => closeIfAway(tx, actedAt) };
      },
    },

    /** Starts the room of a game that a challenge has begun. */
    startGame: {
      needsOpenSite: true,
      queue: ({ game }) => `startGame ${game.terms.id}`,
      run: ({ game }) => peerRoom(env, game.terms.id).start({ ...game, origin: state().origin }),
    },
  };
}
