// What the largest start costs, and how long the ratings of a long-lived club take.
import assert from "node:assert/strict";
import type { Tournament } from "../../src/api/index.ts";
import { seededRandom } from "../../src/computer/random.ts";
import { MAX_ENTRANTS, MINUTE } from "../../src/game/limits.ts";
import type { Server } from "../../src/local/server.ts";
import { ratingsOf } from "../../src/tournament/ratings.ts";
import type { Played } from "../../src/tournament/standings.ts";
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

const CLUB = { entrants: 200, games: 5000 };

/** People meet those near their own strength, as groups make them, which is the slow case. */
export async function timeOfRatings(): Promise<object> {
  const random = seededRandom(1);
  const entrants = Array.from({ length: CLUB.entrants }, (_, index) => String(index));
  const games = Array.from({ length: CLUB.games }, (): Played => {
    const [gap, chance] = [1 + Math.floor(random() * 12), random()];
    const stronger = Math.floor(random() * (CLUB.entrants - gap));
    return [String(stronger), String(stronger + gap), Number(chance < 0.5 + gap / 40)];
  });
  const times: number[] = [];
  for (let run = 0; run < 5; run++) times.push(await timed(async () => ratingsOf(entrants, games)));
  return { ...CLUB, firstMs: round(times[0]!), medianMs: round(percentile(times, 50)) };
}
