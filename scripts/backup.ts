// OPERATOR_TOKEN=… npm run backup -- <site> <file>
import type { BackupPage } from "../src/api/backup.ts";
import { nameOfPart, sizeOf, writeBackup } from "./operator/backup-file.ts";
import { ask, fileAt, requireLongToken, siteAt } from "./operator/site.ts";
import { fail } from "./run.ts";

const [address, name = "", ...extra] = process.argv.slice(2);
const site = siteAt(name && extra.length === 0 ? address : undefined, "npm run backup -- <site> <file>");
requireLongToken();

async function* pages(): AsyncGenerator<BackupPage> {
  const counts = new Map<string, number>();
  let cursor: string | undefined;
  do {
    const { page, next } = await ask(site, "GET /api/backup", { query: { cursor } });
    cursor = next ?? undefined;
    if (sizeOf(page) === 0) continue;
    counts.set(page.part, (counts.get(page.part) ?? 0) + sizeOf(page));
    console.log(`${nameOfPart(page.part)}: ${counts.get(page.part)}`);
    yield page;
  } while (cursor);
}

const file = fileAt(name);
await writeBackup(file, pages()).catch((error) => fail(`${file} cannot be written: ${error.message}`));
console.log(`Wrote ${file}. It opens every seat and every player: keep it secret.
It lacks any game of the first release (format 1) that has not woken since the upgrade, unless that game is over:
then it has the record, without the seats. Opening a game's page wakes it.`);
