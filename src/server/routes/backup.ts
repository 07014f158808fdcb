import { BackupPage, OBJECTS_A_PAGE, SHORTEST_OPERATOR_TOKEN } from "../../api/backup.ts";
import { BACKUP_ROUTES } from "../../api/routes/backup.ts";
import { DAY } from "../../game/limits.ts";
import { mailSettingProblems } from "../channels/email/settings.ts";
import { refuseAsClosed } from "../closed.ts";
import { fitsTable, idsAfter, upgradeRow } from "../db/backup.ts";
import { findRestore } from "../db/restore.ts";
import { mailsCounted } from "../db/settings.ts";
import { canMail, type Env } from "../env.ts";
import { LATEST_FORMAT } from "../formats.ts";
import { type Context, originOf, parseJson, refuseRequest, validate } from "../http/request.ts";
import { resource } from "../http/resource.ts";
import { PARTS, readPage } from "../maintenance/backup.ts";
import { maintenanceOf } from "../maintenance/maintenance.ts";
import { objectAt } from "../maintenance/objects.ts";
import { abandonRestore, beginRestore, finishRestore, hasObjects, loadPage } from "../maintenance/restore.ts";
import { findChunk } from "../maintenance/stored-backups.ts";
import { refuse } from "../problem.ts";

const hasShortToken = ({ OPERATOR_TOKEN = "" }: Env): boolean => OPERATOR_TOKEN.length < SHORTEST_OPERATOR_TOKEN;

function requireLongToken(c: Context): void {
  if (hasShortToken(c.env)) refuseRequest("shortToken", { count: SHORTEST_OPERATOR_TOKEN });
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
  "GET /api/backup": async (c, { query: { cursor } }) => {
    requireLongToken(c);
    if (cursor && !PARTS.includes(cursor.split(":")[0]!)) refuseRequest("pattern");
    if (await findRestore(c.env.DB)) refuseAsClosed();
    const { page, next = null } = await readPage(c.env, cursor);
    return { status: 200, body: { page, next } };
  },

  "GET /api/backup/stored": async ({ env }) => ({ status: 200, body: await maintenanceOf(env).backups() }),

  "GET /api/backup/stored/{backup}/{chunk}": async (c, { params: { backup, chunk } }) => {
    requireLongToken(c);
    return { status: 200, body: (await findChunk(c.env.BACKUPS, backup, chunk)) ?? refuse("not_found") };
  },

  "PUT /api/backup/restore": async (c, { body: { backup, format } }) => {
    requireLongToken(c);
    if (format > LATEST_FORMAT) refuseRequest("laterRelease");
    const { phase, pagesLoaded } = await beginRestore(c.env, backup);
    return { status: 200, body: { isDone: phase === "loading", pagesLoaded } };
  },

  "POST /api/backup": async (c, { bytes, query: { site, number } }) => {
    requireLongToken(c);
    const saved = validate(BackupPage, parseJson(bytes));
    const page = { ...saved, rows: saved.rows.map((row) => upgradeRow(saved.part, row, saved.format)) };
    if (page.format > LATEST_FORMAT || !(hasObjects(page) || fitsTable(page.part, page.rows)))
      refuseRequest("laterRelease");
    const { damaged, ...body } = await loadPage(c.env, page, number, site ? new URL(site).origin : originOf(c));
    return damaged.length > 0
      ? refuseRequest("damagedEntries", { entries: damaged.join(", ") })
      : { status: 200, body };
  },

  "POST /api/backup/restore/finish": async ({ env }) => ({ status: 200, body: { isDone: await finishRestore(env) } }),

  "DELETE /api/backup/restore": async ({ env }) => ({ status: 200, body: { isDone: await abandonRestore(env) } }),

  "GET /api/status": async ({ env }) => {
    const today = await mailsCounted(env.DB, Math.floor(Date.now() / DAY));
    const mail = { on: canMail(env), today, limit: Math.trunc(Number(env.MAIL_DAILY_LIMIT)) || null };
    const [backups, restore] = await Promise.all([maintenanceOf(env).backups(), findRestore(env.DB)]);
    const restoringSince = restore ? new Date(restore.startedAt).toISOString() : null;
    return { status: 200, body: { mail, backups, restoringSince, misconfigured: misconfigured(env) } };
  },

  "GET /api/status/{part}": async ({ env }, { params: { part }, query: { cursor = "" } }) => {
    const ids = await idsAfter(env.DB, part, cursor, OBJECTS_A_PAGE);
    const workloads = await Promise.all(
      ids.map(async (id) => {
        const { status, isMissing, backlog, failing } = await objectAt(env, part, id).workload();
        return { id, status, isMissing, backlog, failing };
      }),
    );
    return { status: 200, body: { workloads, next: ids[OBJECTS_A_PAGE - 1] ?? null } };
  },
});
