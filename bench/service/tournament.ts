// What the largest start costs, and that a result costs no more in a long-lived club.
import assert from "node:assert/strict";
import type { Tournament } from "../../src/api/index.ts";
import { seededRandom } from "../../src/computer/random.ts";
import { MAX_ENTRANTS, MINUTE } from "../../src/game/limits.ts";
import type { Server } from "../../src/local/server.ts";
import { type Meeting, ratingsOf } from "../../src/tournament/ratings.ts";
import { percentile, round, timed } from "../statistics.ts";
import { call } from "./load.ts";
import { divided, readMeter } from "./metering.ts";
import type { Usage } from "./usage.ts";

export async function costOfTournament(server: Server): Promise<object> {
  const api = async <Answer>(method: string, path: string, body?: object, key?: string): Promise<Answer> =>
    JSON.parse(await call(method, `${server.origin}/api${path}`, body, key));
  async function measure(work: () => Promise<unknown>): Promise<Usage> {
    await readMeter(server, MINUTE);
    await work();
    return divided(await readMeter(server, MINUTE), 1);
  }
  const keys: string[] = [];
  while (keys.length < MAX_ENTRANTS)
    keys.push((await api<{ key: string }>("POST", "/players", { name: "Entrant" })).key);
  const terms = { name: "Club", clock: { perMove: 259_200 } };
  const path = `/tournaments/${(await api<{ tournament: Tournament }>("POST", "/tournaments", terms, keys[0])).tournament.id}`;
  const enter = (key: string): Promise<unknown> => api("POST", `${path}/entrants`, {}, key);
  for (const key of keys.slice(2)) await enter(key);
  const entry = await measure(() => enter(keys[1]!));
  // The last place starts it.
  const start = await measure(() => enter(keys[0]!));
  const table = await measure(() => api("GET", path));
  const { games } = await api<{ games: { id: string; yourTurn: boolean; seat: { token: string } }[] }>(
    "GET",
    "/me/games",
    undefined,
    keys[0],
  );
  assert.equal(games.length, 9);
  const { id, seat } = games.find(({ yourTurn }) => yourTurn)!;
  const move = await measure(() => api("POST", `/games/${id}/moves`, { move: "b2-b3", ply: 0 }, seat.token));
  const result = await measure(() => api("POST", `/games/${id}/resign`, {}, seat.token));
  return { entry, start, table, move, result };
}

const SEASON = { members: 20, games: 1000, sampled: 100 };

/** The time from a resignation to the table that has it, and that table's size, early in a season and late. */
export async function growthOfSeason({ origin }: Server): Promise<object> {
  const post = async (path: string, body: object, key?: string) =>
    JSON.parse(await call("POST", `${origin}/api${path}`, body, key));
  const { key: organiser } = await post("/players", {});
  const terms = { name: "Club", format: "rolling", clock: { perMove: 259_200 } };
  const path = `/tournaments/${(await post("/tournaments", terms, organiser)).tournament.id}`;
  const keys = new Map<string, string>();
  while (keys.size < SEASON.members) {
    const { key } = await post("/players", { name: `Member ${keys.size}` });
    keys.set((await post(`${path}/entrants`, {}, key)).entrant.id, key);
  }
  await post(`${path}/start`, {}, organiser);

  let table = "";
  async function readGames(): Promise<Tournament["groups"][number]["games"]> {
    table = await call("GET", `${origin}/api${path}`, undefined, organiser);
    return JSON.parse(table).groups[0].games;
  }
  const samples: { ms: number; bytes: number }[] = [];
  while (samples.length < SEASON.games) {
    const { id, white, black } = (await readGames()).find(({ result }) => !result)!;
    await post(`/games/${id}/moves`, { move: "b2-b3", ply: 0 }, keys.get(white));
    await post(`/games/${id}/moves`, { move: "c7-c6", ply: 1 }, keys.get(black));
    const ms = await timed(async () => {
      await post(`/games/${id}/resign`, {}, keys.get(samples.length % 3 ? white : black));
      while (!(await readGames()).some((game) => game.id === id && game.result));
    });
    samples.push({ ms, bytes: table.length });
  }
  function around(games: number): object {
    const times = samples.slice(games - SEASON.sampled, games).map(({ ms }) => ms);
    return { medianMs: round(percentile(times, 50)), bytes: samples[games - 1]!.bytes };
  }
  return { 300: around(300), [SEASON.games]: around(SEASON.games) };
}

/** Ratings are worked out from one score for each pair who have met. At worst, all of a full edition have. */
export async function timeOfRatings(): Promise<object> {
  const random = seededRandom(1);
  const entrants = Array.from({ length: MAX_ENTRANTS }, (_, index) => String(index));
  async function medianWith(games: number): Promise<number> {
    const meetings = entrants.flatMap((one, stronger) =>
      entrants.slice(stronger + 1).map((other, gap): Meeting => {
        const wins = Array.from({ length: games }, () => random() < 0.5 + gap / 220).filter(Boolean).length;
        return [one, other, wins, games];
      }),
    );
    const times: number[] = [];
    for (let run = 0; run < 5; run++) times.push(await timed(async () => ratingsOf(entrants, meetings)));
    return round(percentile(times, 50));
  }
  // A hundred full editions make nine games for each pair.
  return { medianMs: { oneGameAPair: await medianWith(1), nineGamesAPair: await medianWith(9) } };
}
