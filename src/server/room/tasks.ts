// What a room does for the rest of the site.

import type { Color } from "../../engine/index.ts";
import { COLORS, opponent } from "../../engine/index.ts";
import { hasMoved, type Match } from "../../game/match.ts";
import { announceRematch } from "../../game/offers.ts";
import { rematchOf } from "../../game/seats.ts";
import { summaryOf } from "../../game/summary.ts";
import { inherit } from "../channels/list.ts";
import { sendTask } from "../channels/subscriber.ts";
import { addRoom } from "../db/backup.ts";
import { findGame, saveGame } from "../db/games.ts";
import { type IndexedSeat, replaceSeats, updateSeats } from "../db/seats.ts";
import type { Env } from "../env.ts";
import type { Remote } from "../objects/rpc.ts";
import type { Ending, Source } from "../objects/shapes.ts";
import type { Tasks } from "../objects/store.ts";
import { type GameSource, peerPlayer, peerRoom, peerTournament } from "../peers.ts";
import { randomToken } from "../secrets.ts";
import { saltOf } from "./access.ts";
import { computerTask } from "./computer.ts";
import { mailInviteTask } from "./invite-task.ts";
import { markRead, unreadCount, unreadForRematch } from "./messages.ts";
import { applyStatus, seatStatus, syncEverySeat } from "./owners.ts";
import type { NewRoom, RoomState, RoomStore, RoomTask, RoomTransaction } from "./state.ts";
import { changeMatch, reindex } from "./steps.ts";
import { gameFor, gameOf, seatContextOf } from "./views.ts";

/** The most notifications that wait for one of a seat's channels. */
export const MAX_BACKLOG = 200;

const sourceAt = (env: Env, { kind, object }: Source): Remote<GameSource> =>
  kind === "challenge" ? peerPlayer(env, object).challenges : peerTournament(env, object);

type Blame = Pick<Ending, "late" | "absent">;

export const endingOf = (match: Match, { late, absent }: Blame = {}): Ending => ({
  game: match.id,
  result: match.result,
  late,
  absent,
  haveBothMoved: COLORS.every((color) => hasMoved(match, color)),
  hasAnyMoved: match.moves.length > 0,
});

/** Tells the game's source, if it has one, how the game ended. */
export async function reportEnding(env: Env, { source, match }: RoomState, blame?: Blame): Promise<void> {
  if (source) await sourceAt(env, source).gameEnded(source.id, endingOf(match, blame));
}

const indexedSeat = (state: RoomState, color: Color): IndexedSeat => ({
  color,
  player: state.owners[color]?.player,
  summary: { ...summaryOf(gameFor(state, color)), unread: unreadCount(state, color) || undefined },
  salt: saltOf(state, color),
  actedAt: state.actedAt?.[color] ?? null,
});

function rematchRoom({ match, subscribers: { white, black }, owners, mutes, origin }: RoomState): NewRoom {
  return {
    ...rematchOf(match, randomToken()),
    origin,
    subscriptions: { white: inherit(black.subscriptions), black: inherit(white.subscriptions) },
    mutes: mutes && { white: mutes.black, black: mutes.white },
    owners: { white: owners.black, black: owners.white },
  };
}

const queueOfSeat = ({ kind, color }: { kind: string; color: Color }): string => `${kind} ${color}`;

export function roomTasks(env: Env, store: RoomStore): Tasks<RoomState, RoomTask> {
  const state = (): RoomState => store.requireState();
  return {
    send: sendTask({
      env,
      backlog: MAX_BACKLOG,
      state,
      subscriberIn: ({ subscribers }, to) => subscribers[to as Color],
      find: async ({ to }) => ({
        subscriber: { kind: "game", id: state().match.id },
        seat: seatContextOf(store, to as Color),
      }),
    }),

    computer: computerTask(store),

    mailInvite: mailInviteTask(env, store),

    /** Enters the room in D1's list of rooms, by which a backup finds it. */
    register: { run: () => addRoom(env.DB, state().match.id) },

    /** Brings the game's rows in its players' lists up to date. If the game changes meanwhile, another write follows. */
    index: {
      async run() {
        const { revision: saved, isCounted } = state().listing!;
        const sides = [indexedSeat(state(), "white"), indexedSeat(state(), "black")] as const;
        const hasEndedPlayer = await (isCounted ? updateSeats : replaceSeats)(env.DB, saved, sides);
        function edit(tx: RoomTransaction): void {
          const { revision, urgent } = tx.state.listing!;
          if (revision !== saved) reindex(tx, !urgent);
          else tx.state.listing!.isCounted = true;
          if (hasEndedPlayer) syncEverySeat(tx);
        }
        return { edit };
      },
    },

    archive: { limit: 2, run: () => saveGame(env.DB, gameOf(state().match)) },

    /** Starts the next game, and only then makes its id public. */
    rematch: {
      needsOpenSite: true,
      async run({ unlessArchived }) {
        const next = { ...rematchRoom(state()), unread: unreadForRematch(store, state()) };
        const isOver = unlessArchived && (await findGame(env.DB, next.terms.id)) !== undefined;
        if (!isOver) await peerRoom(env, next.terms.id).start(next);
        function edit(tx: RoomTransaction): void {
          for (const { by, at } of next.unread) markRead(tx, by, at);
          changeMatch(tx, Date.now(), announceRematch);
        }
        return { edit };
      },
    },

    reportEnding: { run: (blame) => reportEnding(env, state(), blame) },

    /** Tells the source of a restored game that it is still being played. */
    reportGoingOn: {
      async run() {
        const { source, match } = state();
        if (!source || match.result) return;
        await sourceAt(env, source).gameGoesOn(source.id, match.id);
        // Its ending may have been reported meanwhile, and so too soon.
        if (state().match.result) await reportEnding(env, state());
      },
    },

    /** Sends a player this seat's status, and learns theirs. */
    syncSeat: {
      queue: queueOfSeat,
      async run({ color, player }) {
        const status = await peerPlayer(env, player).games.syncSeat(player, seatStatus(state(), color, player));
        return { edit: (tx) => applyStatus(tx, color, status, Date.now()) };
      },
    },

    /** Passes a notification on to a player's channels, except to the destinations that the seat's own have `covered`. */
    forward: {
      queue: queueOfSeat,
      isBackedUp: () => false,
      async run({ color, player, notification, covered }, { id }) {
        if (state().owners[color]?.player !== player) return;
        await peerPlayer(env, player).notifications.fromRoom(notification, seatContextOf(store, color), {
          id,
          covered,
        });
      },
    },

    /** Tells the game before this one to stop handing out the token that it made for this seat. */
    tokenReplaced: {
      queue: queueOfSeat,
      needsOpenSite: true,
      run: ({ color }) => peerRoom(env, state().match.previous!).seats.forgetRematchToken(opponent(color)),
    },
  };
}
