// OPERATOR_TOKEN=… npm run status -- <site>

import type { ObjectPart, Workload } from "../src/api/backup.ts";
import { OBJECT_CLASSES, OBJECT_PARTS } from "../src/server/objects/list.ts";
import { capitalise } from "../src/text/say.ts";
import { describeBackup, HOW_TO_GET_BACK } from "./operator/backup-file.ts";
import { ask, siteAt } from "./operator/site.ts";

const FAILURES_SHOWN = 20;

const [address, ...extra] = process.argv.slice(2);
const site = siteAt(extra.length === 0 ? address : undefined, "npm run status -- <site>");

type Entry = Workload & { id: string; part: ObjectPart };

async function workloadsOf(part: ObjectPart): Promise<Entry[]> {
  const all = [];
  let cursor: string | undefined;
  do {
    const { workloads, next } = await ask(site, "GET /api/status/{part}", { params: { part }, query: { cursor } });
    all.push(...workloads.flatMap((workload) => (workload.isMissing ? [] : { ...workload, part })));
    cursor = next ?? undefined;
  } while (cursor);
  return all;
}

const { mail, backups, restoringSince, misconfigured } = await ask(site, "GET /api/status");
const all: Entry[] = [];
for (const part of OBJECT_PARTS) all.push(...(await workloadsOf(part)));
const count = (status: Workload["status"]): number => all.filter((entry) => entry.status === status).length;
const failures = all
  .flatMap(({ id, part, failing }) => failing.map((lane) => ({ ...lane, of: `${OBJECT_CLASSES[part].noun} ${id}` })))
  .sort((one, other) => other.attempts - one.attempts);
const mailUsed = mail.limit ? `${mail.today} of ${mail.limit}` : "not counted without MAIL_DAILY_LIMIT";

if (restoringSince)
  console.log(`CLOSED since ${restoringSince}, for a restore. Run it again to finish it, or with --abandon.`);
console.log(`Games in progress: ${count("playing")}`);
console.log(`Games waiting for an opponent: ${count("waiting")}`);
for (const part of OBJECT_PARTS.filter((other) => other !== "rooms").reverse()) {
  console.log(`${capitalise(part)}: ${all.filter((entry) => entry.part === part).length}`);
}
console.log(`Failing deliveries: ${failures.length}`);
for (const { of, lane, attempts } of failures.slice(0, FAILURES_SHOWN)) {
  console.log(`  ${of}, ${lane}, failed attempts: ${attempts}`);
}
if (failures.length > FAILURES_SHOWN) console.log(`  and ${failures.length - FAILURES_SHOWN} more`);
console.log(`Backlog: ${all.reduce((sum, { backlog }) => sum + backlog, 0)}`);
const [latest] = backups.stored;
console.log(
  `Last backup: ${latest ? describeBackup(latest) : "none yet"}${backups.isUnderWay ? "; another is under way" : ""}`,
);
if (backups.isOverdue)
  console.log("  It is OVERDUE. Look for maintenance_failed in the logs, and check the cron trigger.");
if (!restoringSince && backups.stored.some(({ isOfLostSite }) => isOfLostSite)) console.log(`  ${HOW_TO_GET_BACK}`);
console.log(`Mail used today: ${mail.on ? mailUsed : "mail is off"}`);
console.log(`Misconfigured:${misconfigured.map((problem) => `\n  ${problem}`).join("") || " nothing"}`);
