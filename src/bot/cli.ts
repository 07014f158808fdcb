import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { parseArgs } from "node:util";
import type { PlayerLink } from "../api/index.ts";
import type { Level } from "../computer/index.ts";
import { Bot } from "./bot.ts";
import { Refusal, Site } from "./site.ts";

const USAGE = `Usage: gounki bot <site> [--level N] [--name NAME]
Keeps a public challenge open on a Gounki site, and plays whoever takes it.
  <site>          its address, as https://gounki.example.org
  --level 3       from 1 (mostly at random) to 5 (a second a move)
  --name NAME     "Computer" and the level, by default
  DATA_DIR=.data  where the bot's key is kept`;

function fail(message: string): never {
  console.error(message);
  process.exit(1);
}

function readArguments(): { address: URL; level: Level; name: string } {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      level: { type: "string", default: "3" },
      name: { type: "string" },
      help: { type: "boolean", short: "h" },
    },
  });
  if (values.help) {
    console.log(USAGE);
    process.exit(0);
  }
  const address = URL.parse(positionals[0] ?? "");
  if (positionals.length !== 1 || !address || !/^https?:$/.test(address.protocol)) {
    throw new Error("Give one site, beginning with https:// or http://.");
  }
  if (!/^[1-5]$/.test(values.level)) throw new Error(`The level must be from 1 to 5, not "${values.level}".`);
  return { address, level: Number(values.level) as Level, name: values.name?.trim() || `Computer ${values.level}` };
}

async function keyIn(file: string, site: Site, name: string): Promise<string> {
  if (!existsSync(file)) {
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    const { key } = await site.call<PlayerLink>("POST", "/api/players", undefined, { name });
    writeFileSync(file, `${key}\n`, { mode: 0o600, flag: "wx" });
  }
  return readFileSync(file, "utf8").trim();
}

const { address, level, name } = await Promise.resolve()
  .then(readArguments)
  .catch((error: Error) => fail(`${error.message}\n\n${USAGE}`));

// A key is for one site, and must never be sent to another.
const file = resolve(process.env.DATA_DIR || ".data", "bot", `${address.host.replaceAll(":", "_")}.key`);
const BAD_KEY = `The key in ${file} does not work. Put the present key there, or delete the file to start as a new player.`;

try {
  const site = new Site(address.origin);
  const key = await keyIn(file, site, name);
  if (!/^\w+$/.test(key)) fail(BAD_KEY);
  console.log(`${name} plays at level ${level}. Its key is in ${file}. Ctrl-C stops it.`);
  await new Bot(site, key, name, level).run();
} catch (error) {
  fail(error instanceof Refusal && error.code === "unauthorized" ? BAD_KEY : (error as Error).message);
}
