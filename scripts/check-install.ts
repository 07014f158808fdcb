// Installs the last commit into empty folders, from a tarball and from git, and tries it there.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type { ChallengePage, Created, Joined } from "../src/api/index.ts";
import { tryReact } from "./check-react.ts";
import { playToTheEnd } from "./play-bot.ts";
import { readyOrigin } from "./ready.ts";
import { run } from "./run.ts";

const USER_CODE = `
import { search } from "gounki/computer";
import { formatMove, parsePosition, START, type Position } from "gounki/engine";
import { GounkiBoard } from "gounki/widget";
const position: Position = parsePosition(START);
const text: string = formatMove(position, search(position, { nodes: 500 }).move);
type IsAny<Value> = 0 extends 1 & Value ? true : false;
const typed: IsAny<Position | GounkiBoard | ReturnType<typeof search>> = false;
console.log(text, typed, GounkiBoard.observedAttributes.length);
`;

async function tryBot(cwd: string, origin: string): Promise<void> {
  const bot = spawn("npx", ["gounki", "bot", origin, "--level", "2"], {
    cwd,
    detached: true,
    stdio: ["ignore", "pipe", 2],
  });
  const closed = once(bot, "close");
  try {
    await new Promise((resolve, reject) => {
      bot.on("exit", (code) => reject(new Error(`The bot ended with ${code} before it had a challenge`)));
      bot.stdout!.on("data", (chunk) => String(chunk).includes("Challenge open") && resolve(undefined));
    });
    const { challenges } = (await (await fetch(`${origin}/api/challenges`)).json()) as ChallengePage;
    const taken = await fetch(`${origin}/api/challenges/${challenges[0]!.id}/accept`, { method: "POST" });
    const { ply, result } = await playToTheEnd(origin, (await taken.json()) as Joined);
    console.log(`The bot played a game of ${ply} plies: ${JSON.stringify(result)}`);
  } finally {
    if (bot.exitCode === null) process.kill(-bot.pid!, "SIGINT");
    await closed;
  }
}

async function trySite(cwd: string, alsoTry?: (origin: string) => Promise<void>): Promise<void> {
  const server = spawn("npx", ["gounki"], {
    cwd,
    env: { ...process.env, PORT: "0" },
    detached: true,
    stdio: ["ignore", "pipe", 2],
  });
  try {
    const origin = await readyOrigin(server);
    const { game } = (await (await fetch(`${origin}/api/games`, { method: "POST" })).json()) as Created;
    const page = await (await fetch(`${origin}/g/${game.id}`)).text();
    const script = /src="(\/js\/[^"]+)"/.exec(page)![1]!;
    for (const path of ["/", script, "/widget.js", "/puzzles.json", "/icon.png", `/g/${game.id}.png`, "/api/archive"]) {
      assert.equal((await fetch(origin + path)).status, 200, path);
    }
    assert.ok((await fetch(origin)).headers.has("content-security-policy"));
    await tryBot(cwd, origin);
    await alsoTry?.(origin);
  } finally {
    process.kill(-server.pid!, "SIGINT");
    await once(server, "close");
  }
}

// A user has the system's Node, not the one that the launcher may have fetched for this script.
process.env.PATH = process.env
  .PATH!.split(delimiter)
  .filter((folder) => folder !== resolve(".node/bin"))
  .join(delimiter);

const scratch = mkdtempSync(join(tmpdir(), "gounki-install-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));
run("git", ["clone", "--quiet", ".", join(scratch, "clone")]);
run("npm", ["pack", "--silent", "--pack-destination", scratch], { cwd: join(scratch, "clone") });
const tarball = join(scratch, readdirSync(scratch).find((name) => name.endsWith(".tgz"))!);

for (const [name, source] of Object.entries({ tarball, git: `git+${pathToFileURL(".")}` })) {
  const cwd = join(scratch, name);
  mkdirSync(cwd);
  writeFileSync(join(cwd, "package.json"), '{ "type": "module" }');
  writeFileSync(join(cwd, "use.ts"), USER_CODE);
  run("npm", ["install", "--no-audit", "--no-fund", source], { cwd });
  run("tsc", ["--strict", "--module", "nodenext", "--target", "es2023", "use.ts"], { cwd });
  run("node", ["use.js"], { cwd });
  await trySite(cwd, source === tarball ? (origin) => tryReact(join(scratch, "react"), tarball, origin) : undefined);
  console.log(`From ${name}: the site, the bot, the imports and their types work.`);
}
