// OPERATOR_TOKEN=… npm run restore -- <site> <file> [<address for links>]
import { type BackupPage, FORMER_PLAYERS } from "../src/api/backup.ts";
import { isObjectPart, OBJECT_PARTS } from "../src/server/objects/list.ts";
import { nameOfPart, readBackup, sizeOf } from "./operator/backup-file.ts";
import { fileAt, requireLongToken, siteAt, tryAsking } from "./operator/site.ts";
import { fail } from "./run.ts";

const USAGE = "npm run restore -- <site> <file> [<address for links>]";
const [address, name = "", addressForLinks = address, ...extra] = process.argv.slice(2);
const site = siteAt(name && extra.length === 0 ? address : undefined, USAGE);
const query = { site: siteAt(addressForLinks, USAGE) };
requireLongToken();

const file = fileAt(name);
let total = 0;
const formerPages: BackupPage[] = [];
try {
  for await (const page of readBackup(file)) {
    total += sizeOf(page);
    if (page.part === FORMER_PLAYERS) formerPages.push(page);
  }
} catch (error) {
  fail(`Nothing was restored from ${file}: ${(error as Error).message}.`);
}

let done = 0;
const counts = { written: 0, kept: 0 };
const refusals: string[] = [];
/** A successor is in the file more than once, and is sent once. */
const sent = new Set<string>();

async function restorePage(page: BackupPage): Promise<void> {
  const objects = page.objects.filter(({ id }) => !["players", FORMER_PLAYERS].includes(page.part) || !sent.has(id));
  if (page.part === FORMER_PLAYERS) for (const { id } of objects) sent.add(id);
  const body = JSON.stringify({ ...page, objects });
  const answer = await tryAsking(site, "POST /api/backup", { query, body });
  if ("refusal" in answer) refusals.push(`${nameOfPart(page.part)}: ${answer.refusal}`);
  else Object.assign(counts, { written: counts.written + answer.written, kept: counts.kept + answer.kept });
  done += sizeOf(page);
  console.log(`${done} of ${total}: ${nameOfPart(page.part)}`);
}

async function restoreWhere(isWanted: (part: string) => boolean): Promise<void> {
  for await (const page of readBackup(file)) if (isWanted(page.part)) await restorePage(page);
}

await restoreWhere((part) => !isObjectPart(part) && part !== FORMER_PLAYERS);
// These go from last to first, so that the latest copy of each player is the one that is restored.
for (const page of formerPages.toReversed()) await restorePage(page);
// Rooms go last, since a room that does not find its player lets the seat go.
for (const turn of OBJECT_PARTS.toReversed()) await restoreWhere((part) => part === turn);
if (refusals.length > 0) fail(`All was restored to ${site} but this:\n${refusals.join("\n")}`);
const { written, kept } = counts;
console.log(`Restored ${written} of ${written + kept} entries to ${site}. It had ${kept} already, which stay as they are.
On an empty site, links replaced and games taken down since the backup have come back.`);
