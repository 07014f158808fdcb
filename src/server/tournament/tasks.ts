// What a tournament does for the rest of the site.

import { COLORS, type Color, START } from "../../engine/index.ts";
import type { Game } from "../../game/view.ts";
import { sendTask } from "../channels/subscriber.ts";
import { findGames } from "../db/games.ts";
import { type Member, removeTournament, saveMembers, saveTournament } from "../db/tournaments.ts";
import type { Env } from "../env.ts";
import { MAX_CALLS } from "../objects/rpc.ts";
import type { Ending, NewGame, Owner, PlayerStatus } from "../objects/shapes.ts";
import type { Tasks } from "../objects/store.ts";
import { peerPlayer, peerRoom } from "../peers.ts";
import { tokenFor } from "../player-key.ts";
import { noteGame, tellEntrants } from "./editions.ts";
import { applyStatus } from "./entries.ts";
import type { Group, Pairing, Reading, TournamentState, TournamentTask, TournamentTransaction } from "./state.ts";
import { editionAt, editionOf, latestOf, rosterOf } from "./state.ts";
import { headOf, rulesOf } from "./views.ts";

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

/** Starts a group's rooms. After a restore, the archive may know that a game was played, and its ending is given instead. */
async function startRooms(
  env: Env,
  reading: Reading,
  edition: number,
  { entrants, games, toOpen }: Group,
): Promise<Ending[]> {
  const { id, terms, origin } = reading.state;
  const roster = new Map(rosterOf(reading).map((entrant) => [entrant.id, entrant]));
  const statuses = await statusesOf(
    env,
    entrants.flatMap((entrant) => roster.get(entrant)!.player ?? []),
  );
  function ownerOf(entrant: string): Owner | undefined {
    const status = statuses.find(({ player }) => player === roster.get(entrant)!.player);
    return status?.ended ? status.successor : status?.owner;
  }
  function gameFor({ id: game, white, black }: Pairing): NewGame {
    const seat = (entrant: string, color: Color) => ({
      name: roster.get(entrant)!.name,
      bot: roster.get(entrant)!.bot,
      token: tokenFor(ownerOf(entrant), { id: game, color }),
    });
    return {
      terms: {
        id: game,
        start: START,
        clock: terms.clock,
        listed: false,
        rules: rulesOf(reading.state),
        tournament: { id, edition },
      },
      seats: { white: seat(white, "white"), black: seat(black, "black") },
      owners: { white: ownerOf(white), black: ownerOf(black) },
      source: { kind: "tournament", id: String(edition), object: id },
      origin,
    };
  }
  const unfinished = games.filter(({ result }) => !result);
  const archived =
    toOpen === "new"
      ? new Map<string, Game | null>()
      : await findGames(
          env.DB,
          unfinished.map(({ id }) => id),
        );
  await Promise.all(unfinished.map((game) => archived.has(game.id) || peerRoom(env, game.id).start(gameFor(game))));
  return [...archived].map(([id, game]) => ({
    game: id,
    result: game?.result ?? null,
    haveBothMoved: (game?.ply ?? 0) >= 2,
  }));
}

function noteOpened(tx: TournamentTransaction, number: number, index: number): void {
  const edition = editionOf(tx, number);
  const group = edition.groups[index]!;
  if (group.toOpen === "new") tellEntrants(tx, number, group.entrants, { event: "started" });
  group.toOpen = undefined;
  tx.documents.write(editionAt(number), edition);
}

/** `read` gives the tournament as it stands at each moment, and `isRemoved` whether the operator has taken it down. */
export const tournamentTasks = (
  env: Env,
  read: () => Reading,
  isRemoved: () => boolean,
): Tasks<TournamentState, TournamentTask> => ({
  send: sendTask({
    env,
    backlog: BACKLOG,
    state: () => read().state,
    subscriberIn: ({ subscriber }) => subscriber,
    find: async () => ({ subscriber: { kind: "player", id: read().state.organiser?.player ?? "" }, seat: undefined }),
  }),

  /** Copies the latest edition's terms to D1, for lists, previews and backups. */
  index: {
    limit: 2,
    async run() {
      const head = headOf(read());
      await saveTournament(env.DB, read().state.revision, head);
      if (isRemoved()) await removeTournament(env.DB, head.id);
    },
  },

  /** Writes these players' rows, and only then asks for their status. One who ends later finds the row, and says so. */
  syncPlayers: {
    async run({ players: all }) {
      const [players, rest] = [all.slice(0, MAX_CALLS), all.slice(MAX_CALLS)];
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

  /** Brings a group's rooms into line: they are open, and whoever has left has lost. */
  syncRooms: {
    needsOpenSite: true,
    async run({ edition, group: index }) {
      const { groups, left } = editionOf(read(), edition);
      const group = groups[index]!;
      const played = group.toOpen ? await startRooms(env, read(), edition, group) : [];
      const forfeited = group.games.flatMap((game) => {
        const loser = left.flatMap((entrant) => COLORS.filter((color) => game[color] === entrant))[0];
        return loser && !game.result ? { id: game.id, loser } : [];
      });
      const endings = await Promise.all(forfeited.map(({ id, loser }) => peerRoom(env, id).forfeit(loser)));
      function edit(tx: TournamentTransaction): void {
        if (group.toOpen) noteOpened(tx, edition, index);
        for (const ending of [...played, ...endings]) if (ending) noteGame(tx, edition, ending.game, ending);
      }
      return { edit };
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
