import { sendTask } from "../channels/subscriber.ts";
import { type Member, removeTournament, saveMembers, saveTournament } from "../db/tournaments.ts";
import type { Env } from "../env.ts";
import { MAX_CALLS } from "../objects/rpc.ts";
import type { PlayerStatus } from "../objects/shapes.ts";
import type { Tasks } from "../objects/store.ts";
import { peerPlayer } from "../peers.ts";
import { applyStatus } from "./members.ts";
import { pairNow, withRoomForGame } from "./rolling.ts";
import { syncRooms } from "./rooms.ts";
import type { Reading, TournamentState, TournamentTask, TournamentTransaction } from "./state.ts";
import { latestOf, rosterOf } from "./state.ts";
import { headOf } from "./views.ts";

/** A webhook that is down keeps the results of the largest edition. */
const BACKLOG = 500;

const statusesOf = (env: Env, players: string[]): Promise<PlayerStatus[]> =>
  Promise.all(players.map((id) => peerPlayer(env, id).account.status(id)));

function memberRows(reading: Reading, players: string[]): Member[] {
  const { editions, organiser } = reading.state;
  const roster = rosterOf(reading);
  return players.flatMap((player) => {
    const organises = player === organiser?.player;
    const edition = Math.max(0, ...roster.map((entrant) => (entrant.player === player ? entrant.edition : 0)));
    const active = editions[(organises ? latestOf(reading) : edition) - 1];
    return active ? { player, organises, edition, activeAt: active.openedAt } : [];
  });
}

/** `read` gives the tournament as it stands at each moment, and `isRemoved` whether the operator has taken it down. */
export const tournamentTasks = (
  env: Env,
  read: () => Reading,
  isRemoved: () => boolean,
  whoIsPresent: () => Set<string>,
): Tasks<TournamentState, TournamentTask> => ({
  send: sendTask({
    env,
    backlog: BACKLOG,
    state: () => read().state,
    subscriberIn: ({ subscriber }) => subscriber,
    find: async () => ({ subscriber: { kind: "player", id: read().state.organiser?.player ?? "" }, seat: undefined }),
  }),

  /** Copies the current edition's terms to D1, for lists, previews and backups. */
  index: {
    limit: 2,
    async run() {
      const head = headOf(read());
      await saveTournament(env.DB, read().state.revision, head, read().state.code);
      if (isRemoved()) await removeTournament(env.DB, head.id);
    },
  },

  /** Writes these players' rows, and only then asks for their status. One who ends later finds the row, and says so. */
  syncPlayers: {
    async run({ players: all }) {
      const [players, rest] = [[...new Set(all.slice(0, MAX_CALLS))], all.slice(MAX_CALLS)];
      const rows = memberRows(read(), players);
      await saveMembers(env.DB, read().state.id, players, rows);
      const statuses = await statusesOf(
        env,
        rows.map(({ player }) => player),
      );
      function edit(tx: TournamentTransaction): void {
        for (const status of statuses) applyStatus(tx, status);
        if (rest.length > 0) tx.outbox.add({ kind: "syncPlayers", players: rest }, { delay: 1 });
      }
      return { edit };
    },
  },

  syncRooms: {
    needsOpenSite: true,
    run: async ({ edition, group }) => ({ edit: await syncRooms(env, read(), edition, group) }),
  },

  /** Pairs whoever is free. Only their players know of a vacation, a block or a full list. */
  pair: {
    limit: 2,
    needsOpenSite: true,
    async run() {
      const [ids, present] = [withRoomForGame(read()), read().state.terms.quick && whoIsPresent()];
      const waiting = rosterOf(read()).filter(
        ({ id, player }) => ids.includes(id) && player && (!present || present.has(player)),
      );
      const statuses = await statusesOf(env, waiting.length > 1 ? waiting.map(({ player }) => player!) : []);
      const owners = statuses.flatMap(({ owner, ended, isFull }, index) =>
        ended || isFull ? [] : [[waiting[index]!.id, owner!] as const],
      );
      return { edit: (tx) => pairNow(tx, new Map(owners)) };
    },
  },

  /** Gives players a notification. Each of them knows a repeat by its id. */
  tell: {
    isBackedUp: () => false,
    async run({ players, notification }, { id }) {
      const from = read().state.organiser?.player;
      await Promise.all(
        players.map((player) => peerPlayer(env, player).notifications.fromTournament(notification, id, from)),
      );
    },
  },
});
