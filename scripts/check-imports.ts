// Holds each folder of src to what it may import. The linter refuses circles, and this refuses the wrong direction.
import { globSync, readFileSync } from "node:fs";
import { posix, sep } from "node:path";
import { fail } from "./run.ts";

const SHARED = "engine game tournament text picture api";
const PAGE = `${SHARED} computer web/data web/board web/ui`;
const SERVER = `${SHARED} server server/db server/objects server/closed.ts`;
const OBJECT = `${SERVER} server/channels server/peers.ts`;
const CALLER = `${OBJECT} server/outage server/room server/player server/tournament`;
const ROUTES = `${CALLER} server/http server/subscribers server/maintenance`;

/** A name stands for all that lies in it, except what has a line of its own. Each may also import from itself. */
const MAY_IMPORT: Record<string, string> = {
  engine: "",
  computer: "engine",
  game: "engine",
  picture: "engine",
  tournament: "game",
  text: "engine game tournament",
  api: "engine game text",
  bot: "engine computer game api",
  local: "game server/channels/email/settings.ts",

  "web/data": `${SHARED} computer web/data/storage.ts`,
  "web/data/storage.ts": "web/data",
  "web/board": SHARED,
  "web/computer": "engine computer",
  "web/widget": `${SHARED} computer web/board web/computer web/data/live.ts web/data/polling.ts web/data/puzzles.ts web/data/record-file.ts`,
  "web/service-worker": `${SHARED} web/data/push-renewal.ts web/data/turns.ts`,
  "web/ui": `${SHARED} web/data web/board web/computer`,
  "web/who": PAGE,
  "web/share": PAGE,
  "web/notifications": PAGE,
  "web/teaching": PAGE,
  "web/local": `${PAGE} web/teaching`,
  "web/new-game": PAGE,
  "web/people": `${PAGE} web/new-game`,
  "web/analysis": `${PAGE} web/share`,
  "web/challenge": `${PAGE} web/new-game web/who web/people web/share web/notifications`,
  "web/game": `${PAGE} web/teaching web/new-game web/who web/people web/share web/notifications web/challenge`,
  "web/settings": `${PAGE} web/who web/share web/notifications`,
  "web/tournament": `${PAGE} web/who web/people web/share web/notifications`,
  "web/home": `${PAGE} web/new-game web/who web/people web/challenge`,
  "web/pages": `${PAGE} web/new-game web/who web/share web/people web/notifications web/teaching web/local web/analysis web/challenge web/game web/settings web/tournament web/home`,

  server: SHARED,
  "server/db": `${SHARED} server`,
  "server/closed.ts": `${SHARED} server server/db`,
  "server/objects": `${SHARED} server server/db server/closed.ts`,
  "server/maintenance": `${SERVER} server/channels`,
  "server/outage": SERVER,
  "server/channels": SERVER,
  "server/peers.ts": `${SERVER} server/channels`,
  "server/room": `${OBJECT} computer server/outage`,
  "server/player": OBJECT,
  "server/tournament": OBJECT,
  "server/subscribers": CALLER,
  "server/http": CALLER,
  "server/replies": `${CALLER} server/subscribers`,
  "server/routes": ROUTES,
  "server/app.ts": `${ROUTES} server/routes`,
  "server/heavy-work.ts": "game server server/app.ts server/objects server/channels server/player server/replies",
  "server/index.ts": `${ROUTES} server/app.ts server/heavy-work.ts server/replies`,
};

const nameOf = (file: string): string | undefined =>
  Object.keys(MAY_IMPORT).findLast((name) => file === name || file.startsWith(`${name}/`));

const faults = globSync("**/*.{ts,tsx}", { cwd: "src", exclude: ["**/*.d.ts"] }).flatMap((path) => {
  const file = path.replaceAll(sep, "/");
  const name = nameOf(file);
  if (name === undefined) return `src/${file} lies in no folder of the table.`;
  const allowed = [name, ...MAY_IMPORT[name]!.split(" ")];
  const source = readFileSync(`src/${file}`, "utf8");
  // Adding to another file's types would let it use this one's with no import.
  if (/^declare module "\./m.test(source)) return `src/${file} hides a dependency behind \`declare module\`.`;
  return [...source.matchAll(/\b(?:from|import)[ (]"(\.[^"]+)"/g)]
    .map(([, relative]) => posix.join(posix.dirname(file), relative!))
    .filter((target) => !allowed.includes(target) && !allowed.includes(nameOf(target) ?? target))
    .map((target) => `src/${file} may not import src/${target}.`);
});

if (faults.length > 0) fail(`${faults.join("\n")}\nscripts/check-imports.ts says what each folder may import.`);
