import type { ObjectPart } from "../../api/backup.ts";
import { BackupPage, OBJECTS_A_PAGE, type SavedObject, SHORTEST_OPERATOR_TOKEN } from "../../api/backup.ts";
import { BACKUP_ROUTES } from "../../api/routes/backup.ts";
import { DAY } from "../../game/limits.ts";
import { mailSettingProblems } from "../channels/email/settings.ts";
import { forgetPushKeys } from "../channels/vapid.ts";
import { addRows, fitsTable, idsAfter, readRows, TABLES } from "../db/backup.ts";
import { mailsCounted } from "../db/settings.ts";
import { canMail, type Env } from "../env.ts";
import { LATEST_FORMAT } from "../formats.ts";
import { type Context, originOf, parseJson, refuseRequest, validate } from "../http/request.ts";
import { resource } from "../http/resource.ts";
import type { BackedUp } from "../objects/base.ts";
import { ask } from "../objects/call.ts";
import { isObjectPart, OBJECT_CLASSES, OBJECT_PARTS } from "../objects/list.ts";

/** The tables come first, so that the objects, which are read later, can bring them up to date. */
const PARTS = [...TABLES, ...OBJECT_PARTS];

/** A page of objects ends once it has this many characters, so that a restore can send it back in one request. */
const FULL_PAGE = 100_000;

const objectsOf = (env: Env, part: ObjectPart): { getByName(id: string): BackedUp } =>
  env[OBJECT_CLASSES[part].binding];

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
    const json = await ask(objectsOf(env, part), id, (object) => object.backUp());
    if (!json) continue;
    objects.push({ id, json });
    size += json.length;
    if (size >= FULL_PAGE) return { objects, last: id };
  }
  return { objects, last: ids[OBJECTS_A_PAGE - 1] };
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
    const { last, ...content } = isObjectPart(part)
      ? await readObjects(c.env, part, after)
      : await readRows(c.env.DB, part, Number(after) || 0);
    const next = last === undefined ? (PARTS[PARTS.indexOf(part) + 1] ?? null) : `${part}:${last}`;
    return {
      status: 200,
      body: { page: { format: LATEST_FORMAT, part, savedAt, objects: [], rows: [], ...content }, next },
    };
  },

  "POST /api/backup": async (c, { bytes, query: { site } }) => {
    requireLongToken(c);
    const { format, part, savedAt, objects, rows } = validate(BackupPage, parseJson(bytes));
    if (format > LATEST_FORMAT || !(isObjectPart(part) || fitsTable(part, rows))) refuseRequest("laterRelease");
    if (!isObjectPart(part)) {
      const written = await addRows(c.env.DB, part, rows);
      if (part === "settings") forgetPushKeys();
      return { status: 200, body: { written, kept: rows.length - written } };
    }
    const origin = site ? new URL(site).origin : originOf(c);
    const restored = await Promise.all(
      objects.map(({ id, json }) =>
        ask(objectsOf(c.env, part), id, (object) => object.restore({ json, savedAt, origin })),
      ),
    );
    const written = restored.filter(Boolean).length;
    return { status: 200, body: { written, kept: objects.length - written } };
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
        const { status, backlog, failing } = await ask(objectsOf(env, part), id, (object) => object.workload());
        return { id, status, backlog, failing };
      }),
    );
    return { status: 200, body: { workloads, next: ids[OBJECTS_A_PAGE - 1] ?? null } };
  },
});
