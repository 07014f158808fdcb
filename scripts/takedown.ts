// OPERATOR_TOKEN=… npm run takedown -- <the link of a game, a challenge or a tournament>

import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { PLAIN_HTTP } from "../src/api/plain-http.ts";
import { ID, ID_PATTERN, idInPath } from "../src/game/id.ts";
import type { Game } from "../src/game/view.ts";
import { whyRefused } from "./operator/site.ts";
import { fail } from "./run.ts";

const USAGE = `Usage: OPERATOR_TOKEN=… npm run takedown -- https://your.site/g/<id> [--chain]
       OPERATOR_TOKEN=… npm run takedown -- https://your.site/c/<id> [--bar | --unbar]
       OPERATOR_TOKEN=… npm run takedown -- https://your.site/t/<id> [--entrant=<id>] [--bar | --unbar]`;

type Neighbours = Pick<Game, "previous" | "rematch">;

function readArguments() {
  const flag = { type: "boolean" } as const;
  try {
    return parseArgs({
      allowPositionals: true,
      options: { chain: flag, bar: flag, unbar: flag, entrant: { type: "string" } },
    });
  } catch {
    return fail(USAGE);
  }
}

const { values: options, positionals } = readArguments();
const [address = "", ...extra] = positionals;
const { entrant } = options;
const bar = options.unbar ? false : options.bar;
const link = URL.parse(address) ?? fail(USAGE);
const challenge = new RegExp(`^/c/(${ID})/?$`).exec(link.pathname)?.[1];
const tournament = new RegExp(`^/t/(${ID})/?$`).exec(link.pathname)?.[1];
const target = challenge ?? tournament ?? idInPath(link.pathname) ?? fail(USAGE);
const token = process.env.OPERATOR_TOKEN || fail(USAGE);
const allowed = challenge ? ["bar", "unbar"] : tournament ? ["bar", "unbar", "entrant"] : ["chain"];
const isMisplaced = Object.keys(options).some((name) => !allowed.includes(name));
if (extra.length > 0 || isMisplaced || (options.bar && options.unbar)) fail(USAGE);
if (entrant !== undefined && !ID_PATTERN.test(entrant)) {
  fail(`"${entrant}" is no entrant's id. They are in ${link.origin}/api/tournaments/${target}.`);
}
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
  if (!response.ok) fail(`The takedown of ${id} failed, and can be run again: ${await whyRefused(response)}`);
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
    if (!response.ok) fail(`${id}, of the same chain, cannot be read: ${await whyRefused(response)}`);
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
  if (options.chain) {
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

const describeBar = (who: string, isBarred: boolean): string =>
  isBarred
    ? `${who} is barred from challenges and tournaments, and their challenges are removed.`
    : `${who} may take part in challenges and tournaments again.`;

async function takeDownChallenge(id: string): Promise<void> {
  const response = await send("POST", `/challenges/${id}/takedown`, { bar });
  if (!response.ok) fail(`Nothing was removed: ${await whyRefused(response)}`);
  console.log(`Removed ${id}.`);
  if (bar !== undefined) console.log(describeBar("Its player", bar));
}

async function takeDownTournament(id: string): Promise<void> {
  const response = await send("POST", `/tournaments/${id}/takedown`, { entrant, bar });
  if (!response.ok) fail(`Nothing was removed: ${await whyRefused(response)}`);
  console.log(`Removed ${entrant ? `the name of ${entrant}` : id}. The games stay, with their own names.`);
  const { barred } = (await response.json()) as { barred?: boolean };
  const who = entrant ? "That entrant" : "Its organiser";
  if (barred !== undefined) console.log(describeBar(who, barred));
  else if (bar !== undefined) fail(`${who} has no player that the site knows of, so no bar has changed.`);
}

await (challenge ? takeDownChallenge : tournament ? takeDownTournament : takeDownGame)(target);
