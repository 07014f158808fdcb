// A player's games, as D1 lists them: one page, or those that wait for them.

import type * as z from "zod";
import type { MyGame, MyGames, Score, WaitingGame } from "../../api/index.ts";
import { fromJson } from "../../api/json.ts";
import type { MyGamesQuery } from "../../api/player.ts";
import { type Avoidance, gameAsSeen, isMuted } from "../../game/avoidance.ts";
import { type GameSummary, isErased, sortKeyOf, summaryOf, waitsFor } from "../../game/summary.ts";
import { isTurnOf } from "../../game/view.ts";
import { findOpponent } from "../db/opponents.ts";
import { peopleNamed } from "../db/players.ts";
import { bySortKey, type ListedSeat, listSeats, turnsOfPlayer } from "../db/seats.ts";
import { tournamentNamesOf } from "../db/tournaments.ts";
import type { Env } from "../env.ts";
import { seatLink } from "../links.ts";
import { INDEX_INTERVAL, type Owner } from "../objects/shapes.ts";
import { peerRoom } from "../peers.ts";
import { avoidanceBetween } from "../people.ts";
import { tokenFor } from "../player-key.ts";
import { refuse } from "../problem.ts";
import { mutedTournaments } from "./home.ts";

export type ListQuery = z.output<typeof MyGamesQuery>;

const MAX_ROOMS_ASKED = 20;

/** A row that was written a moment ago may have moves waiting behind it, which only its room knows. */
const isFresh = ({ updatedAt }: { updatedAt: number }): boolean => Date.now() - updatedAt < 2 * INDEX_INTERVAL;

const readSummary = async (env: Env, id: string): Promise<GameSummary> =>
  summaryOf(fromJson((await peerRoom(env, id).read()).json));

async function caughtUp(env: Env, rows: ListedSeat[], watching?: string): Promise<ListedSeat[]> {
  const mayLag = (row: ListedSeat): boolean =>
    row.game !== watching && !row.isFormer && !row.summary.result && isFresh(row);
  const asked = new Set(rows.filter(mayLag).slice(0, MAX_ROOMS_ASKED));
  async function fromRoom(row: ListedSeat): Promise<ListedSeat> {
    const game = await readSummary(env, row.game);
    // The row has the names as this player may see them.
    const { status, players, unread } = row.summary;
    const summary = { ...game, unread, ...(status === "playing" && { players }) };
    return { ...row, summary, sortKey: sortKeyOf(summary, row.color, Date.now()) };
  }
  const fresh = await Promise.all(rows.map((row) => (asked.has(row) ? fromRoom(row).catch(() => row) : row)));
  return fresh.sort(bySortKey);
}

/** Leaving the row's own game out lets a page add it as it ends, without waiting for the index. */
function scoreBesides({ opponent, outcome }: ListedSeat): Score | null {
  if (!opponent) return null;
  const besides = (counted: keyof Score): number => opponent[counted] - Number(outcome === counted);
  return { won: besides("won"), drawn: besides("drawn"), lost: besides("lost") };
}

function showSeat(row: ListedSeat, owner: Owner, origin: string, avoidance: Avoidance): MyGame {
  const { game: id, summary, color, salt, isFormer, opponent } = row;
  const token = !isFormer && !isErased(summary) && tokenFor(owner, { id, color }, salt);
  return {
    ...gameAsSeen(summary, color, avoidance),
    unread: (token && !isMuted(avoidance) && summary.unread) || 0,
    tournament: summary.tournament ?? null,
    color,
    yourTurn: !isFormer && isTurnOf(summary, color),
    lost: isFormer,
    seat: token ? { token, url: seatLink(origin, id, color, token).url } : null,
    opponent: opponent && { id: opponent.id, blocked: avoidance.blocked || undefined },
    score: scoreBesides(row),
  };
}

export async function listGames(
  env: Env,
  owner: Owner,
  { limit, cursor, watching, status, game, color, outcome, opponent: id }: ListQuery,
  origin: string,
): Promise<Pick<MyGames, "games" | "next" | "tournamentNames">> {
  const opponent = id && ((await findOpponent(env.DB, owner, id)) ?? refuse("not_found")).person.player;
  const { rows, next } = await listSeats(env.DB, owner.player, limit, cursor, {
    status,
    game,
    opponent,
    color,
    outcome,
  });
  // The rows of finished games know nothing of a later mute or block.
  const faced = new Set(owner.avoided?.length ? rows.flatMap((row) => row.opponent?.player ?? []) : []);
  const [fresh, people, tournamentNames] = await Promise.all([
    caughtUp(env, rows, watching),
    peopleNamed(env.DB, [...faced]),
    tournamentNamesOf(
      env.DB,
      rows.map(({ summary }) => summary),
    ),
  ]);
  for (const muted of await mutedTournaments(env, owner, Object.keys(tournamentNames ?? {})))
    delete tournamentNames![muted];
  const avoidanceIn = (row: ListedSeat): Avoidance =>
    avoidanceBetween(
      owner,
      people.find(({ player }) => player === row.opponent?.player),
    );
  return { games: fresh.map((row) => showSeat(row, owner, origin, avoidanceIn(row))), next, tournamentNames };
}

/** The games other than `except` that wait for a player, and how many rows it took to find them. */
export async function waitingGames(
  env: Env,
  player: string,
  except: string,
): Promise<{ waiting: WaitingGame[]; rowsRead: number }> {
  const rows = (await turnsOfPlayer(env.DB, player)).filter(({ id }) => id !== except);
  const asked = new Set(rows.filter(isFresh).slice(0, MAX_ROOMS_ASKED));
  async function ifWaiting(row: (typeof rows)[number]): Promise<WaitingGame[]> {
    const { id, color } = row;
    const game = asked.has(row) && (await readSummary(env, id).catch(() => undefined));
    const waits = game ? !game.result && waitsFor(game, color) : row.waits;
    return waits ? [{ id, color, version: (game || row).version }] : [];
  }
  return { waiting: (await Promise.all(rows.map(ifWaiting))).flat(), rowsRead: rows.length + 1 };
}
