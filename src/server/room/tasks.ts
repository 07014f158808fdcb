// What a room does for the rest of the site.

import type { Color } from "../../engine/index.ts";
import { COLORS, opponent } from "../../engine/index.ts";
import { hasMoved, type Match } from "../../game/match.ts";
import { announceRematch } from "../../game/offers.ts";
import { rematchOf } from "../../game/seats.ts";
import { sortKeyOf, summaryOf } from "../../game/summary.ts";
import type { SeatContext } from "../channels/channel.ts";
import { inherit } from "../channels/list.ts";
import { sendTask } from "../channels/subscriber.ts";
import { addRoom } from "../db/backup.ts";
import { findGame, saveGame } from "../db/games.ts";
import type { IndexedSeat } from "../db/seats.ts";
import { replaceSeats, updateSeats } from "../db/seats.ts";
import type { Env } from "../env.ts";
import type { Tasks } from "../objects/base.ts";
import { ask } from "../objects/call.ts";
import type { Ending, Source } from "../objects/shapes.ts";
import { INDEX_INTERVAL } from "../objects/shapes.ts";
import { seal } from "../player-key.ts";
import { randomToken } from "../secrets.ts";
import { changeMatch, reindex } from "./changes.ts";
import { alignSeat, seatReport, syncEverySeat } from "./owners.ts";
import type { NewRoom, RoomState, RoomTask, RoomTransaction } from "./state.ts";
import { gameFor, gameOf } from "./views.ts";

/** The most notices that wait for one of a seat's channels. */
export const MAX_BACKLOG = 200;

/** What the tasks see of their room, as it stands at each moment. */
interface RoomAccess {
  state(): RoomState;
  seat(color: Color): SeatContext;
}

/** What a game's source can be told. */
interface SourceObject {
  gameEnded(source: string, ending: Ending): Promise<void>;
  gameGoesOn(source: string, game: string): Promise<void>;
}

const objectsOf = (env: Env, { kind }: Source): { getByName(id: string): SourceObject } =>
  kind === "challenge" ? env.PLAYERS : env.TOURNAMENTS;

export const endingOf = (match: Match, late?: Color): Ending => ({
  game: match.id,
  result: match.result,
  late,
  haveBothMoved: COLORS.every((color) => hasMoved(match, color)),
});

/** Tells the game's source, if it has one, how the game ended. */
export async function reportEnding(env: Env, { source, match }: RoomState, late?: Color): Promise<void> {
  if (source)
    await ask(objectsOf(env, source), source.object, (object) => object.gameEnded(source.id, endingOf(match, late)));
}

async function indexedSeats(state: RoomState): Promise<IndexedSeat[]> {
  const { match, owners, listing, actedAt } = state;
  const { revision, lost } = listing!;
  const updatedAt = Date.now();
  const rows: IndexedSeat[] = [];
  for (const color of COLORS) {
    const summary = summaryOf(gameFor(state, color));
    // An offer of a rematch brings a finished game back to the top of the finished ones.
    const changedAt = summary.offer ? updatedAt : (match.finishedAt ?? updatedAt);
    function add(player: string, sealed: string | null, since: number): void {
      const sortKey = sortKeyOf(summary, color, !sealed, since);
      const acted = (sealed && actedAt?.[color]) || null;
      rows.push({ game: match.id, color, player, revision, sortKey, sealed, summary, updatedAt, actedAt: acted });
    }
    const owner = owners[color];
    if (owner) add(owner.player, await seal(owner.seed, match.seats[color]!.token), changedAt);
    for (const former of lost) if (former.color === color) add(former.player, null, former.at);
  }
  return rows;
}

function rematchRoom({ match, subscribers: { white, black }, owners, mutes, origin }: RoomState): NewRoom {
  return {
    ...rematchOf(match, randomToken()),
    origin,
    subscriptions: { white: inherit(black.subscriptions), black: inherit(white.subscriptions) },
    mutes: mutes && { white: mutes.black, black: mutes.white },
    owners: { white: owners.black, black: owners.white },
  };
}

const laneOfSeat = ({ kind, color }: { kind: string; color: Color }): string => `${kind} ${color}`;

export const roomTasks = (env: Env, room: RoomAccess): Tasks<RoomState, RoomTask> => ({
  send: sendTask({
    env,
    backlog: MAX_BACKLOG,
    state: room.state,
    subscriberIn: ({ subscribers }, to) => subscribers[to as Color],
    find: async ({ to }) => ({ subscriber: { kind: "game", id: room.state().match.id }, seat: room.seat(to as Color) }),
  }),

  /** Enters the room in D1's list of rooms, by which a backup finds it. */
  register: { run: () => addRoom(env.DB, room.state().match.id) },

  /** Brings the game's rows in its players' lists up to date. If the game changes meanwhile, another write follows. */
  index: {
    async run() {
      const written = room.state();
      const rows = await indexedSeats(written);
      const { revision: saved, isCounted, due } = written.listing!;
      if (isCounted) await updateSeats(env.DB, rows);
      else await replaceSeats(env.DB, written.match.id, saved, rows);
      function edit(tx: RoomTransaction): void {
        const { revision, urgent } = tx.state.listing!;
        if (revision !== saved) reindex(tx, !urgent);
        else tx.state.listing!.isCounted = true;
        // A late write may have landed in the list of a player who has ended, and who would not tell this room.
        if (Date.now() - due > INDEX_INTERVAL) syncEverySeat(tx);
      }
      return { edit };
    },
  },

  archive: { limit: 2, run: () => saveGame(env.DB, gameOf(room.state().match)) },

  /** Opens the next game, and only then makes its id public. */
  rematch: {
    async run({ asStandIn }) {
      const next = { ...rematchRoom(room.state()), isStandIn: asStandIn };
      const isOver = asStandIn && (await findGame(env.DB, next.terms.id)) !== undefined;
      if (!isOver) await ask(env.ROOMS, next.terms.id, (other) => other.open(next));
      return { edit: (tx) => changeMatch(tx, Date.now(), announceRematch) };
    },
  },

  reportEnding: { run: ({ late }) => reportEnding(env, room.state(), late) },

  /** Tells the source of a restored game that it is still being played. */
  reportGoingOn: {
    async run() {
      const { source, match } = room.state();
      if (!source || match.result) return;
      await ask(objectsOf(env, source), source.object, (object) => object.gameGoesOn(source.id, match.id));
      // Its ending may have been reported meanwhile, and so too soon.
      if (room.state().match.result) await reportEnding(env, room.state());
    },
  },

  /** Tells a player how this seat stands, and learns how they do. */
  syncSeat: {
    lane: laneOfSeat,
    async run({ color, player }) {
      const report = seatReport(room.state(), color, player);
      const standing = await ask(env.PLAYERS, player, (other) => other.syncSeat(player, report));
      return { edit: (tx) => alignSeat(tx, color, standing, Date.now()) };
    },
  },

  /** Passes a notice on to a player's channels, except to the destinations that the seat's own have `covered`. */
  forward: {
    lane: laneOfSeat,
    isBackedUp: () => false,
    async run({ color, player, notice, covered }, { key }) {
      if (room.state().owners[color]?.player !== player) return;
      await ask(env.PLAYERS, player, (other) => other.notify(notice, room.seat(color), { key, covered }));
    },
  },

  /** Tells the game before this one to stop handing out the token that it made for this seat. */
  tokenReplaced: {
    lane: laneOfSeat,
    run: ({ color }) =>
      ask(env.ROOMS, room.state().match.previous!, (other) => other.forgetRematchToken(opponent(color))),
  },
});
