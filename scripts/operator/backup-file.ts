// A backup is a heading, one page of JSON a line, and the SHA-256 of all that. It is never held whole in memory.
import { createHash } from "node:crypto";
import { open, rename, rm } from "node:fs/promises";
import { BackupPage, type StoredBackup } from "../../src/api/backup.ts";
import { HOUR } from "../../src/game/limits.ts";

const HEADING = JSON.stringify({ gounki: "backup" });
const closingLine = (sha256: string): string => JSON.stringify({ sha256 });

/** The file appears only once it is whole, so an interruption leaves the backup before it in place. */
export async function writeBackup(path: string, pages: AsyncIterable<BackupPage>): Promise<void> {
  const partial = `${path}.partial`;
  await rm(partial, { force: true });
  const file = await open(partial, "wx", 0o600);
  const hash = createHash("sha256").update(HEADING);
  await file.appendFile(`${HEADING}\n`);
  for await (const page of pages) {
    const line = JSON.stringify(page);
    hash.update(line);
    await file.appendFile(`${line}\n`);
  }
  await file.appendFile(`${closingLine(hash.digest("hex"))}\n`);
  await file.sync();
  await file.close();
  await rename(partial, path);
}

/** Not `readLines`, which also breaks at the separators that JSON leaves inside a string. */
async function* linesOf(path: string): AsyncGenerator<string> {
  let rest = "";
  for await (const chunk of (await open(path)).createReadStream({ encoding: "utf8" })) {
    const lines = (rest + chunk).split("\n");
    rest = lines.pop()!;
    yield* lines;
  }
  if (rest) yield rest;
}

function pageIn(line: string, number: number): BackupPage {
  try {
    return BackupPage.parse(JSON.parse(line));
  } catch {
    throw new Error(`it is damaged, at line ${number} or before`);
  }
}

/** Damage may show only at the end, so read it through before using any page. */
export async function* readBackup(path: string): AsyncGenerator<BackupPage> {
  const hash = createHash("sha256");
  let number = 0;
  let isWhole = false;
  for await (const line of linesOf(path)) {
    number++;
    if (number === 1 && line !== HEADING) throw new Error("it is damaged, or is not a backup");
    isWhole = line === closingLine(hash.copy().digest("hex"));
    hash.update(line);
    if (number > 1 && !isWhole) yield pageIn(line, number);
  }
  if (!isWhole) throw new Error("it is damaged: its end is missing");
}

export const sizeOf = ({ objects, rows }: BackupPage): number => objects.length + rows.length;

const NAMES: Record<string, string> = {
  rooms: "games with their seats",
  games: "archived games",
  former_players: "former players",
};

export const nameOfPart = (part: string): string => NAMES[part] ?? part;

export function describeBackup({ startedAt, bytes, isOfLostSite }: StoredBackup): string {
  const hours = Math.floor((Date.now() - Date.parse(startedAt)) / HOUR);
  const age = hours < 48 ? `${hours} h` : `${Math.floor(hours / 24)} days`;
  return `${age} old, ${Math.ceil(bytes / 1000)} KB${isOfLostSite ? ", from before the site lost its objects" : ""}`;
}

export const HOW_TO_GET_BACK =
  "The games from before the site lost its objects are in a stored backup. Download it with npm run backup -- <site> <file> --stored, and restore that.";
