// OPERATOR_TOKEN=… npm run backup -- <site> <file> [--stored[=<day>]]
import { gunzipSync } from "node:zlib";
import type { BackupPage, StoredBackup } from "../src/api/backup.ts";
import { describeBackup, nameOfPart, sizeOf, writeBackup } from "./operator/backup-file.ts";
import { ask, fileAt, request, requireLongToken, siteAt } from "./operator/site.ts";
import { fail } from "./run.ts";

const args = process.argv.slice(2);
const storedOption = args.find((arg) => /^--stored(=|$)/.test(arg));
const [address, name = "", ...extra] = args.filter((arg) => arg !== storedOption);
const isWellFormed = name && !name.startsWith("--") && extra.length === 0;
const site = siteAt(isWellFormed ? address : undefined, "npm run backup -- <site> <file> [--stored[=<day>]]");
requireLongToken();

async function* livePages(): AsyncGenerator<BackupPage> {
  let cursor: string | undefined;
  do {
    const { page, next } = await ask(site, "GET /api/backup", { query: { cursor } });
    cursor = next ?? undefined;
    yield page;
  } while (cursor);
}

/** The latest, or the latest whose time begins with `day`. It will not choose between a lost site and the one that followed. */
async function chooseStored(day = ""): Promise<StoredBackup> {
  const { stored } = await ask(site, "GET /api/backup/stored");
  const list = stored.map((backup) => `\n  --stored=${backup.startedAt}  ${describeBackup(backup)}`).join("");
  if (!stored[0]) fail(`${site} has not finished a backup by itself yet. Leave --stored out to make one now.`);
  const matching = stored.filter(({ startedAt }) => startedAt.startsWith(day));
  if (!matching[0]) fail(`No stored backup is of ${day}. The site has these:${list}`);
  if (matching.some(({ isOfLostSite }) => isOfLostSite !== matching[0]!.isOfLostSite)) {
    fail(`The site has lost its objects, and has made backups since. Say which one you want:${list}`);
  }
  console.log(`Downloading the backup of ${matching[0].startedAt}.`);
  return matching[0];
}

async function* storedPages({ id, chunks }: StoredBackup): AsyncGenerator<BackupPage> {
  for (let chunk = 0; chunk < chunks; chunk++) {
    const bytes = await request(site, "GET /api/backup/stored/{backup}/{chunk}", { params: { backup: id, chunk } });
    for (const line of String(gunzipSync(bytes)).split("\n")) if (line) yield JSON.parse(line);
  }
}

async function* counted(pages: AsyncIterable<BackupPage>): AsyncGenerator<BackupPage> {
  const counts = new Map<BackupPage["part"], number>();
  for await (const page of pages) {
    if (sizeOf(page) === 0) continue;
    counts.set(page.part, (counts.get(page.part) ?? 0) + sizeOf(page));
    yield page;
  }
  for (const [part, count] of counts) console.log(`${nameOfPart(part)}: ${count}`);
}

const file = fileAt(name);
const pages = storedOption ? storedPages(await chooseStored(storedOption.split("=")[1])) : livePages();
await writeBackup(file, counted(pages)).catch((error) => fail(`${file} cannot be written: ${error.message}`));
console.log(`Wrote ${file}. It opens every seat and every player: keep it secret.`);
