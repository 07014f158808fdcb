import type { ObjectPart } from "../../api/backup.ts";
import {
  BackupPage,
  FORMER_PLAYERS,
  OBJECTS_A_PAGE,
  type Restored,
  type SavedObject,
  SHORTEST_OPERATOR_TOKEN,
} from "../../api/backup.ts";
import { BACKUP_ROUTES } from "../../api/routes/backup.ts";
import { DAY } from "../../game/limits.ts";
import { mailSettingProblems } from "../channels/email/settings.ts";
import { forgetPushKeys } from "../channels/vapid.ts";
import { addRows, asRestored, fitsTable, idsAfter, readRows, TABLES, upgradeRow, wholeRows } from "../db/backup.ts";
import { formerPlayersAfter } from "../db/players.ts";
import { mailsCounted } from "../db/settings.ts";
import { canMail, type Env } from "../env.ts";
import { LATEST_FORMAT } from "../formats.ts";
import { type Context, originOf, parseJson, refuseRequest, validate } from "../http/request.ts";
import { resource } from "../http/resource.ts";
import { isObjectPart, OBJECT_CLASSES, OBJECT_PARTS } from "../objects/list.ts";
import { type Remote, remote } from "../objects/rpc.ts";
import type { StoredObject } from "../objects/stored-object.ts";
import { playerAt } from "../player/player.ts";

/** The tables come first, so that the objects, which are read later, can bring them up to date. */
const PARTS = [...TABLES, ...OBJECT_PARTS, FORMER_PLAYERS];

/** A page of objects ends once it has this many characters, so that a restore can send it back in one request. */
const FULL_PAGE = 100_000;

const objectAt = (env: Env, part: ObjectPart, id: string): Remote<StoredObject> =>
  remote(env[OBJECT_CLASSES[part].binding], id);

const hasShortToken = ({ OPERATOR_TOKEN = "" }: Env): boolean => OPERATOR_TOKEN.length < SHORTEST_OPERATOR_TOKEN;

function requireLongToken(c: Context): void {
  if (hasShortToken(c.env)) refuseRequest("shortToken", { count: SHORTEST_OPERATOR_TOKEN });
}

async function readObjects(
  env: Env,
  part: ObjectPart,
  after: string,
): Promise<{ objects: SavedObject[]; last: string | undefined }> {
  const ids = await idsAfter(env.DB, part, after, OBJECTS_A_PAGE);
  const objects: SavedObject[] = [];
  let size = 0;
  for (const id of ids) {
    const json = await objectAt(env, part, id).backUp();
    if (!json) continue;
    objects.push({ id, json });
    size += json.length;
    if (size >= FULL_PAGE) return { objects, last: id };
  }
  return { objects, last: ids[OBJECTS_A_PAGE - 1] };
}

/** A merge during the backup leaves a successor who was read too soon or not at all, so they are read with it. */
async function readFormerPlayers(
  env: Env,
  after: number,
): Promise<{ objects: SavedObject[]; last: number | undefined }> {
  const objects: SavedObject[] = [];
  const formers = await formerPlayersAfter(env.DB, after, OBJECTS_A_PAGE);
  let last: number | undefined;
  for (const former of formers) {
    const chain: SavedObject[] = [];
    const isRead = (id: string): boolean => [...objects, ...chain].some((saved) => saved.id === id);
    for (let id: string | undefined = former.id; id && !isRead(id) && chain.length < OBJECTS_A_PAGE; ) {
      const json: string | undefined = await playerAt(env, id).backUp();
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

function readPart(
  env: Env,
  part: string,
  after: string,
): Promise<Partial<BackupPage> & { last: string | number | undefined }> {
  if (part === FORMER_PLAYERS) return readFormerPlayers(env, Number(after) || 0);
  return isObjectPart(part) ? readObjects(env, part, after) : readRows(env.DB, part, Number(after) || 0);
}

/** `damaged` names the entries that could not be read. */
type Written = Restored & { damaged: string[] };

async function restoreRows(env: Env, { part, rows }: BackupPage): Promise<Written> {
  const whole = wholeRows(part, rows);
  const wanted = whole.flatMap((row) => asRestored(part, row));
  const written = await addRows(env.DB, part, wanted);
  if (part === "settings") forgetPushKeys();
  const damaged = rows.flatMap((row, index) => (whole.includes(row) ? [] : `${part} ${index + 1}`));
  return { written, kept: wanted.length - written, rebuilt: whole.length - wanted.length || undefined, damaged };
}

async function restoreObjects(env: Env, { part, objects, savedAt }: BackupPage, origin: string): Promise<Written> {
  const restore = ({ id, json }: SavedObject): ReturnType<StoredObject["restore"]> =>
    objectAt(env, isObjectPart(part) ? part : "players", id).restore({ json, savedAt, origin });
  const outcomes = isObjectPart(part) ? await Promise.all(objects.map(restore)) : [];
  // A former player passes things on to their successor as they are restored, so these take turns.
  if (!isObjectPart(part)) for (const object of objects) outcomes.push(await restore(object));
  const count = (wanted: string): number => outcomes.filter((outcome) => outcome === wanted).length;
  const damaged = objects.filter((_, index) => outcomes[index] === "damaged").map(({ id }) => id);
  return { written: count("written"), kept: count("kept"), damaged };
}

function misconfigured(env: Env): string[] {
  return [
    hasShortToken(env) && `OPERATOR_TOKEN has under ${SHORTEST_OPERATOR_TOKEN} characters, so backups are refused.`,
    !env.CONTACT && "CONTACT is not set, so visitors cannot report anything.",
    !!(env.SMTP_URL || env.EMAIL) && !env.MAIL_FROM && "MAIL_FROM is not set, so mail is off.",
    !!env.MAIL_FROM && !canMail(env) && "MAIL_FROM is set without SMTP_URL or [[send_email]], so mail is off.",
    !!env.SMTP_URL && !env.MAIL_DAILY_LIMIT && "MAIL_DAILY_LIMIT is not set, so no mail is kept for turns.",
    ...mailSettingProblems({ ...env }),
  ].filter((problem) => typeof problem === "string");
}

export const backupRoutes = resource(BACKUP_ROUTES, {
  "GET /api/backup": async (c, { query: { cursor = PARTS[0]! } }) => {
    requireLongToken(c);
    const [part = "", after = ""] = cursor.split(":");
    if (!PARTS.includes(part)) refuseRequest("pattern");
    const savedAt = Date.now();
    const { last, ...content } = await readPart(c.env, part, after);
    const next = last === undefined ? (PARTS[PARTS.indexOf(part) + 1] ?? null) : `${part}:${last}`;
    return {
      status: 200,
      body: { page: { format: LATEST_FORMAT, part, savedAt, objects: [], rows: [], ...content }, next },
    };
  },

  "POST /api/backup": async (c, { bytes, query: { site } }) => {
    requireLongToken(c);
    const saved = validate(BackupPage, parseJson(bytes));
    const page = { ...saved, rows: saved.rows.map((row) => upgradeRow(saved.part, row, saved.format)) };
    const hasObjects = isObjectPart(page.part) || page.part === FORMER_PLAYERS;
    if (page.format > LATEST_FORMAT || !(hasObjects || fitsTable(page.part, page.rows))) refuseRequest("laterRelease");
    const origin = site ? new URL(site).origin : originOf(c);
    const { damaged, ...body } = await (hasObjects ? restoreObjects(c.env, page, origin) : restoreRows(c.env, page));
    return damaged.length > 0
      ? refuseRequest("damagedEntries", { entries: damaged.join(", ") })
      : { status: 200, body };
  },

  "GET /api/status": async ({ env }) => {
    const today = await mailsCounted(env.DB, Math.floor(Date.now() / DAY));
    const mail = { on: canMail(env), today, limit: Math.trunc(Number(env.MAIL_DAILY_LIMIT)) || null };
    return { status: 200, body: { mail, misconfigured: misconfigured(env) } };
  },

  "GET /api/status/{part}": async ({ env }, { params: { part }, query: { cursor = "" } }) => {
    const ids = await idsAfter(env.DB, part, cursor, OBJECTS_A_PAGE);
    const workloads = await Promise.all(
      ids.map(async (id) => {
        const { status, backlog, failing } = await objectAt(env, part, id).workload();
        return { id, status, backlog, failing };
      }),
    );
    return { status: 200, body: { workloads, next: ids[OBJECTS_A_PAGE - 1] ?? null } };
  },
});
