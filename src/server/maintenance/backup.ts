// Reads all that a site stores, a page at a time, while it goes on running.

import {
  type BackupPage,
  FORMER_PLAYERS,
  OBJECTS_A_PAGE,
  type ObjectPart,
  type SavedObject,
} from "../../api/backup.ts";
import { idsAfter, readRows, TABLES } from "../db/backup.ts";
import { formerPlayersAfter } from "../db/players.ts";
import type { Env } from "../env.ts";
import { LATEST_FORMAT } from "../formats.ts";
import { isObjectPart, OBJECT_PARTS } from "../objects/list.ts";
import { cursorAfter, objectAt } from "./objects.ts";

/** The tables come first, so that the objects, which are read later, can bring them up to date. */
export const PARTS = [...TABLES, ...OBJECT_PARTS, FORMER_PLAYERS];

/** A page of objects ends once it has this many characters, so that a restore can send it back in one request. */
const FULL_PAGE = 100_000;

/** What reading has used of the objects' quotas. */
export interface Usage {
  calls: number;
  rowsRead: number;
}

type Reader = (part: ObjectPart, id: string) => Promise<string | undefined>;

type Part = Partial<BackupPage> & { last: string | number | undefined };

async function readObjects(env: Env, read: Reader, part: ObjectPart, after: string): Promise<Part> {
  const ids = await idsAfter(env.DB, part, after, OBJECTS_A_PAGE);
  const objects: SavedObject[] = [];
  let size = 0;
  for (const id of ids) {
    const json = await read(part, id);
    if (!json) continue;
    objects.push({ id, json });
    size += json.length;
    if (size >= FULL_PAGE) return { objects, last: id };
  }
  return { objects, last: ids[OBJECTS_A_PAGE - 1] };
}

/** A merge during the backup leaves a successor who was read too soon or not at all, so they are read with it. */
async function readFormerPlayers(env: Env, read: Reader, after: number): Promise<Part> {
  const objects: SavedObject[] = [];
  let last: number | undefined;
  for (const former of await formerPlayersAfter(env.DB, after, OBJECTS_A_PAGE)) {
    const chain: SavedObject[] = [];
    const isRead = (id: string): boolean => [...objects, ...chain].some((saved) => saved.id === id);
    for (let id: string | undefined = former.id; id && !isRead(id) && chain.length < OBJECTS_A_PAGE; ) {
      const json: string | undefined = await read("players", id);
      if (json) chain.unshift({ id, json });
      id = json && JSON.parse(json).state.successor?.player;
    }
    if (objects.length + chain.length > OBJECTS_A_PAGE) break;
    objects.push(...chain);
    last = former.number;
    if (objects.reduce((size, { json }) => size + json.length, 0) >= FULL_PAGE) break;
  }
  return { objects, last };
}

/** Reads one page, with one query of D1, and adds to `usage`. There is no `next` after the last. */
export async function readPage(
  env: Env,
  cursor = PARTS[0]!,
  usage: Usage = { calls: 0, rowsRead: 0 },
): Promise<{ page: BackupPage; next: string | undefined }> {
  const [part = "", after = ""] = cursor.split(":");
  async function read(of: ObjectPart, id: string): ReturnType<Reader> {
    usage.calls++;
    const entry = await objectAt(env, of, id).backUp();
    usage.rowsRead += entry?.rowsRead ?? 0;
    return entry?.json;
  }
  function readPart(): Promise<Part> {
    if (part === FORMER_PLAYERS) return readFormerPlayers(env, read, Number(after) || 0);
    return isObjectPart(part) ? readObjects(env, read, part, after) : readRows(env.DB, part, Number(after) || 0);
  }
  const savedAt = Date.now();
  const { last, ...content } = await readPart();
  const page = { format: LATEST_FORMAT, part, savedAt, objects: [], rows: [], ...content };
  return { page, next: cursorAfter(PARTS, part, last) };
}
