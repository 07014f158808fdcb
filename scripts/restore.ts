// OPERATOR_TOKEN=… npm run restore -- <site> (<file> [<address for links>] | --abandon)
import { createHash } from "node:crypto";
import { type BackupPage, FORMER_PLAYERS } from "../src/api/backup.ts";
import type { ProblemBody } from "../src/api/index.ts";
import { isObjectPart, OBJECT_PARTS } from "../src/server/objects/list.ts";
import { nameOfPart, readBackup, sizeOf } from "./operator/backup-file.ts";
import { ask, fileAt, requireLongToken, siteAt } from "./operator/site.ts";
import { fail } from "./run.ts";

const USAGE = "npm run restore -- <site> (<file> [<address for links>] | --abandon)";
const [address, name = "", addressForLinks = address, ...extra] = process.argv.slice(2);
const site = siteAt(name && extra.length === 0 ? address : undefined, USAGE);
const siteForLinks = siteAt(addressForLinks, USAGE);
requireLongToken();

async function untilDone<Answer extends { isDone: boolean }>(step: () => Promise<Answer>): Promise<Answer> {
  for (;;) {
    const answer = await step();
    if (answer.isDone) return answer;
  }
}

interface Contents {
  checksum: string;
  format: number;
  entries: number;
  formerPages: BackupPage[];
}

/** Reads the file through, since damage may show only at its end. */
async function inspect(file: string): Promise<Contents> {
  const hash = createHash("sha256");
  const contents = { format: 0, entries: 0, formerPages: [] as BackupPage[] };
  for await (const page of readBackup(file)) {
    hash.update(JSON.stringify(page));
    contents.format = Math.max(contents.format, page.format);
    contents.entries += sizeOf(page);
    if (page.part === FORMER_PLAYERS) contents.formerPages.push(page);
  }
  return { ...contents, checksum: hash.digest("hex") };
}

async function* inOrder(file: string, formerPages: BackupPage[]): AsyncGenerator<BackupPage> {
  for await (const page of readBackup(file)) if (!isObjectPart(page.part) && page.part !== FORMER_PLAYERS) yield page;
  // These go from last to first, so that the latest copy of each player is the one that is restored.
  yield* formerPages.toReversed();
  // Rooms go last, since a room that does not find its player lets the seat go.
  for (const part of OBJECT_PARTS.toReversed())
    for await (const page of readBackup(file)) if (page.part === part) yield page;
}

async function restore(file: string): Promise<void> {
  const { checksum, format, entries, formerPages } = await inspect(file).catch((error: Error) =>
    fail(`Nothing was restored from ${file}: ${error.message}.`),
  );
  const body = JSON.stringify({ backup: checksum, format });
  const { pagesLoaded } = await untilDone(() => ask(site, "PUT /api/backup/restore", { body }));
  if (pagesLoaded > 0) console.log("Going on from where the last run stopped.");
  console.log("The site is closed until this ends. If it stops, run it again to go on, or with --abandon to undo it.");

  const counts = { pages: 0, entries: 0, kept: 0 };
  const damage: string[] = [];
  /** A successor is in the file more than once, and is sent once. */
  const sent = new Set<string>();
  for await (const page of inOrder(file, formerPages)) {
    const objects = page.objects.filter(({ id }) => !["players", FORMER_PLAYERS].includes(page.part) || !sent.has(id));
    if (page.part === FORMER_PLAYERS) for (const { id } of objects) sent.add(id);
    const number = counts.pages++;
    counts.entries += sizeOf(page);
    if (number < pagesLoaded) continue;
    const goesOnAfter = ({ facts, detail }: ProblemBody): boolean =>
      facts.fault === "damagedEntries" && damage.push(`${nameOfPart(page.part)}: ${detail}`) > 0;
    const asking = { query: { site: siteForLinks, number }, body: JSON.stringify({ ...page, objects }), goesOnAfter };
    const { kept = 0 } = await ask(site, "POST /api/backup", asking);
    counts.kept += kept;
    console.log(`${counts.entries} of ${entries}: ${nameOfPart(page.part)}`);
  }

  await untilDone(() => ask(site, "POST /api/backup/restore/finish"));
  if (damage.length > 0) fail(`${site} is open again. All was restored but this:\n${damage.join("\n")}`);
  const kept =
    counts.kept > 0 ? ` It had ${counts.kept} of the games, players and rows already, and those stay as they are.` : "";
  console.log(`Restored ${file} to ${site}.${kept}
The site is open again. If it was empty, links replaced and games taken down since the backup have come back.`);
}

if (name === "--abandon") {
  const { restoringSince } = await ask(site, "GET /api/status");
  await untilDone(() => ask(site, "DELETE /api/backup/restore"));
  console.log(`${restoringSince ? "The restore is undone" : "No restore was unfinished"}, and ${site} is open.`);
} else await restore(fileAt(name));
