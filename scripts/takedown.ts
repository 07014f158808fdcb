// OPERATOR_TOKEN=… npm run takedown -- <the link of a game, a challenge or a tournament>
import { setTimeout as sleep } from "node:timers/promises";
import { PLAIN_HTTP } from "../src/api/plain-http.ts";
import { ID, idInPath } from "../src/game/id.ts";
import type { Game } from "../src/game/view.ts";
import { fail } from "./run.ts";

const USAGE = `Usage: OPERATOR_TOKEN=… npm run takedown -- https://your.site/g/<id> [--chain]
       OPERATOR_TOKEN=… npm run takedown -- https://your.site/c/<id> [--bar | --unbar]
       OPERATOR_TOKEN=… npm run takedown -- https://your.site/t/<id> [--bar | --entrant=<id>]`;

type Neighbours = Pick<Game, "previous" | "rematch">;

const words = process.argv.slice(2);
const [flag, ...otherFlags] = words.filter((word) => word.startsWith("--"));
const [address = "", ...extra] = words.filter((word) => !word.startsWith("--"));
const link = URL.parse(address) ?? fail(USAGE);
const challenge = new RegExp(`^/c/(${ID})/?$`).exec(link.pathname)?.[1];
const tournament = new RegExp(`^/t/(${ID})/?$`).exec(link.pathname)?.[1];
const entrant = flag && new RegExp(`^--entrant=(${ID})$`).exec(flag)?.[1];
const target = challenge ?? tournament ?? idInPath(link.pathname) ?? fail(USAGE);
const token = process.env.OPERATOR_TOKEN || fail(USAGE);
const allowedFlags = challenge ? ["--bar", "--unbar"] : tournament ? ["--bar", `--entrant=${entrant}`] : ["--chain"];
if (extra.length > 0 || otherFlags.length > 0 || (flag && !allowedFlags.includes(flag))) fail(USAGE);
if (PLAIN_HTTP.test(link.href)) fail("Give the link with https://, or OPERATOR_TOKEN would travel bare.");

async function send(method: string, path: string, body?: object): Promise<Response> {
  const response = await fetch(`${link.origin}/api${path}`, {
    method,
    body: JSON.stringify(body),
    headers: { authorization: `Bearer ${token}`, "cache-control": "no-cache" },
    redirect: "error",
  }).catch(() => fail(`${link.origin} cannot be reached.`));
  if (response.status === 401) fail("The site refused this OPERATOR_TOKEN, or has none set.");
  if (response.status !== 429) return response;
  const seconds = Number(response.headers.get("retry-after") ?? 60);
  console.log(`The site asks for a pause of ${seconds} seconds.`);
  await sleep(seconds * 1000);
  return send(method, path, body);
}

async function remove(id: string): Promise<Neighbours> {
  const response = await send("DELETE", `/games/${id}`);
  if (!response.ok) fail(`The takedown of ${id} failed, and can be run again: ${await response.text()}`);
  return (await response.json()) as Neighbours;
}

/** The games that still stand on one side of a removed one, nearest first. */
async function gamesBeyond(start: Neighbours, side: keyof Neighbours): Promise<Game[]> {
  const games: Game[] = [];
  for (let id = start[side]; id; ) {
    const response = await send("GET", `/games/${id}`);
    // A rematch that was agreed, and never opened.
    if (response.status === 404) break;
    if (response.status === 410) {
      // Only its takedown, repeated, tells the way past a removed game.
      id = (await remove(id))[side];
      continue;
    }
    if (!response.ok) fail(`${id}, of the same chain, cannot be read: ${await response.text()}`);
    const game = (await response.json()) as Game;
    games.push(game);
    id = game[side];
  }
  return games;
}

async function takeDownGame(id: string): Promise<void> {
  const neighbours = await remove(id);
  console.log(`Removed ${id}.`);
  const earlier = await gamesBeyond(neighbours, "previous");
  const chain = [...earlier.reverse(), ...(await gamesBeyond(neighbours, "rematch"))];
  if (flag === "--chain") {
    for (const game of chain) {
      await remove(game.id);
      console.log(`Removed ${game.id}.`);
    }
  } else if (chain.length > 0) {
    console.log("These games are in the same chain of rematches. To remove them too, run this again with --chain.");
    for (const { id, players } of chain) {
      const names = [players.white, players.black].map((player) => JSON.stringify(player?.name ?? ""));
      console.log(`  ${link.origin}/g/${id}  ${names.join(" against ")}`);
    }
  }
}

async function takeDownChallenge(id: string): Promise<void> {
  const response = await send("POST", `/challenges/${id}/takedown`, { bar: flag && flag === "--bar" });
  if (!response.ok) fail(`Nothing was removed: ${await response.text()}`);
  console.log(`Removed ${id}.`);
  if (flag === "--bar") console.log("Its player is barred from challenges, and their other challenges are removed.");
  if (flag === "--unbar") console.log("Its player may post and take challenges again.");
}

async function takeDownTournament(id: string): Promise<void> {
  const response = await send("POST", `/tournaments/${id}/takedown`, { entrant, bar: flag === "--bar" || undefined });
  if (!response.ok) fail(`Nothing was removed: ${await response.text()}`);
  console.log(`Removed ${entrant ? `the name of ${entrant}` : id}. The games stay, with their own names.`);
}

await (challenge ? takeDownChallenge : tournament ? takeDownTournament : takeDownGame)(target);
