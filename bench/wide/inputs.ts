// What the features are timed on. It is drawn anew for each run, so that nothing can be tuned to it.
import type { Game } from "../../src/api/index.ts";
import { formatPlayed, START } from "../../src/engine/index.ts";
import type { Server } from "../../src/local/server.ts";
import { longGame } from "../long-game.ts";
import { call, newPlayers, openTable, randomGame, type Table } from "../service/load.ts";

/** The sizes at a scale of 1. */
const USUAL = { plies: 40, gamesInProgress: 10, entrants: 10, pastGames: 100 };

/** So many more moves can be played in the game. */
const SPARE_PLIES = 40;

export interface Inputs {
  origin: string;
  scale: number;
  /** A player with games in progress, who has White in `table`. */
  key: string;
  table: Table;
  /** The game's moves so far, and those that can follow. */
  played: string[];
  spare: string[];
  record: string;
  /** A file of many games, all of which the archive has too. */
  file: string;
  tournament: string;
}

async function fillArchive({ origin, miniflare }: Server, games: string[][]): Promise<void> {
  const { url, tokens, move } = await openTable(origin);
  await move(games[0]![0]!, 0);
  const pattern: Game = JSON.parse(await call("POST", `${url}/resign`, {}, tokens[1]));
  const database = await miniflare.getD1Database("DB", "gounki");
  const rows = games.map((moves, index) => {
    const id = String(index).padStart(16, "0");
    return { ...pattern, id, moves, ply: moves.length, moveTimes: moves.map(() => pattern.finishedAt) };
  });
  for (let first = 0; first < rows.length; first += 100) {
    await database
      .prepare(`INSERT INTO games (id, version, listed, finished_at, reason, ply, game, format)
        SELECT value ->> 'id', 1, 1, ?2 + key, 'resignation', value ->> 'ply', value, 4 FROM json_each(?1)`)
      .bind(JSON.stringify(rows.slice(first, first + 100)), first + 1)
      .run();
  }
}

async function startTournament(origin: string, organiser: string, entrants: number): Promise<string> {
  const terms = { name: "Club", clock: { perMove: 259_200 }, maxEntrants: entrants };
  const { id } = JSON.parse(await call("POST", `${origin}/api/tournaments`, terms, organiser)).tournament;
  for (let pair = 0; pair < entrants / 2; pair++) {
    for (const key of await newPlayers(origin)) await call("POST", `${origin}/api/tournaments/${id}/entrants`, {}, key);
  }
  return id;
}

const recordOf = (moves: string[]): string => formatPlayed({ tags: { White: "Zoé" }, result: null }, START, moves);

export async function makeInputs(server: Server, scale: number, seed: number): Promise<Inputs> {
  const { origin } = server;
  const keys = await newPlayers(origin);
  const table = await openTable(origin, keys);
  const moves = longGame(seed);
  const played = moves.slice(0, USUAL.plies * scale);
  for (const [ply, move] of played.entries()) await table.move(move, ply);
  for (let count = 1; count < USUAL.gamesInProgress * scale; count++) await openTable(origin, keys);
  const past = Array.from({ length: USUAL.pastGames * scale }, (_, index) => randomGame(seed + index).slice(0, -1));
  await fillArchive(server, past);
  return {
    origin,
    scale,
    key: keys[0]!,
    table,
    played,
    spare: moves.slice(played.length, played.length + SPARE_PLIES),
    record: recordOf(played),
    file: past.map(recordOf).join("\n"),
    tournament: await startTournament(origin, keys[0]!, USUAL.entrants * scale),
  };
}
