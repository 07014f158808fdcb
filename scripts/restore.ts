// OPERATOR_TOKEN=… npm run restore -- <site> <file> [<address for links>]
import { isObjectPart, OBJECT_PARTS } from "../src/server/objects/list.ts";
import { nameOfPart, readBackup, sizeOf } from "./operator/backup-file.ts";
import { ask, fileAt, requireLongToken, siteAt } from "./operator/site.ts";
import { fail } from "./run.ts";

const USAGE = "npm run restore -- <site> <file> [<address for links>]";
const [address, name = "", addressForLinks = address, ...extra] = process.argv.slice(2);
const site = siteAt(name && extra.length === 0 ? address : undefined, USAGE);
const query = { site: siteAt(addressForLinks, USAGE) };
requireLongToken();

const file = fileAt(name);
let total = 0;
try {
  for await (const page of readBackup(file)) total += sizeOf(page);
} catch (error) {
  fail(`Nothing was restored from ${file}: ${(error as Error).message}.`);
}

let done = 0;
let kept = 0;
// The tables go first. Rooms go last, since a room that does not find its player lets the seat go.
for (const turn of ["tables", ...OBJECT_PARTS.toReversed()]) {
  for await (const page of readBackup(file)) {
    if ((isObjectPart(page.part) ? page.part : "tables") !== turn) continue;
    kept += (await ask(site, "POST /api/backup", { query, body: JSON.stringify(page) })).kept;
    done += sizeOf(page);
    console.log(`${done} of ${total}: ${nameOfPart(page.part)}`);
  }
}
console.log(`Restored ${done - kept} of ${total} entries to ${site}. It had ${kept} already, which stay as they are.
On an empty site, links replaced and games taken down since the backup have come back.`);
