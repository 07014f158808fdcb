// OPERATOR_TOKEN=… npm run status -- <site>
import type { Workload } from "../src/api/backup.ts";
import { ask, siteAt } from "./operator/site.ts";

const FAILURES_SHOWN = 20;

const [address, ...extra] = process.argv.slice(2);
const site = siteAt(extra.length === 0 ? address : undefined, "npm run status -- <site>");

async function workloadsOf(part: "rooms" | "players"): Promise<(Workload & { id: string })[]> {
  const all = [];
  let cursor: string | undefined;
  do {
    const { workloads, next } = await ask(site, "GET /api/status/{part}", { part, query: { cursor } });
    all.push(...workloads);
    cursor = next ?? undefined;
  } while (cursor);
  return all;
}

const { mail, misconfigured } = await ask(site, "GET /api/status");
const rooms = await workloadsOf("rooms");
const players = await workloadsOf("players");
const all = [...rooms, ...players];
const count = (status: Workload["status"]): number => rooms.filter((room) => room.status === status).length;
const failures = all
  .flatMap(({ id, status, failing }) => failing.map((lane) => ({ ...lane, of: `${status ? "game" : "player"} ${id}` })))
  .sort((one, other) => other.attempts - one.attempts);
const mailUsed = mail.limit ? `${mail.today} of ${mail.limit}` : "not counted without MAIL_DAILY_LIMIT";

console.log(`Games in progress: ${count("playing")}`);
console.log(`Games waiting for an opponent: ${count("waiting")}`);
console.log(`Players: ${players.length}`);
console.log(`Failing deliveries: ${failures.length}`);
for (const { of, lane, attempts } of failures.slice(0, FAILURES_SHOWN)) {
  console.log(`  ${of}, ${lane}, failed attempts: ${attempts}`);
}
if (failures.length > FAILURES_SHOWN) console.log(`  and ${failures.length - FAILURES_SHOWN} more`);
console.log(`Backlog: ${all.reduce((sum, { backlog }) => sum + backlog, 0)}`);
console.log(`Mail used today: ${mail.on ? mailUsed : "mail is off"}`);
console.log(`Misconfigured:${misconfigured.map((problem) => `\n  ${problem}`).join("") || " nothing"}`);
