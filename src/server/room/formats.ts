// Brings what earlier releases stored of a room up to date.

import * as z from "zod";
import type { Message } from "../../api/index.ts";
import { COLORS, type Color, opponent } from "../../engine/index.ts";
import type { Match } from "../../game/match.ts";
import type { Cause } from "../../game/problem.ts";
import type { GameEvent } from "../../game/step.ts";
import { upgradeContent, upgradeSendTask } from "../channels/formats.ts";
import type { Subscriptions } from "../channels/list.ts";
import type { Notification } from "../channels/notifications.ts";
import type { Subscriber } from "../channels/subscriber.ts";
import { earlierRules } from "../formats.ts";
import { jobDocumentName, type ObjectFormat, type OldTask } from "../objects/saved.ts";
import type { Owner } from "../objects/shapes.ts";
import { type Documents, hasTable } from "../objects/storage.ts";
import { REMOVED } from "../objects/store.ts";
import { MESSAGES, type RoomState, type RoomTask } from "./state.ts";

type State3 = Omit<RoomState, "owners" | "listing"> & {
  owners: Partial<Record<Color, Owner & { mergedFrom?: string[] }>>;
  listing?: RoomState["listing"] & { lost?: unknown };
  isStandIn?: true;
  vacationsObeyed?: RoomState["vacationsApplied"];
};

type State2 = State3 & { challenge?: { id: string; player: string }; muting?: Partial<Record<Color, boolean>> };

function fromFormat2({ muting, challenge, ...rest }: State2): State3 {
  const muted = COLORS.filter((color) => muting?.[color]);
  return {
    ...rest,
    mutes: Object.fromEntries(muted.map((color) => [color, { name: rest.match.seats[opponent(color)]?.name ?? "" }])),
    source: challenge && { kind: "challenge", id: challenge.id, object: challenge.player },
  };
}

/** The players who lost a seat keep their rows in D1, so the room need not remember them. */
function fromFormat3({ owners, listing, vacationsObeyed, isStandIn: __, ...rest }: State3): RoomState {
  const { lost: _, ...kept } = listing ?? {};
  const state: RoomState = {
    ...rest,
    match: { ...rest.match, rules: earlierRules(rest.match.rules) },
    owners: {},
    vacationsApplied: vacationsObeyed,
  };
  if (listing) state.listing = kept as RoomState["listing"];
  for (const color of COLORS) {
    if (!owners[color]) continue;
    const { mergedFrom, ...owner } = owners[color];
    state.owners[color] = { ...owner, formerIds: owner.formerIds ?? mergedFrom };
  }
  return state;
}

const KINDS_OF_FORMAT_2: Record<string, RoomTask["kind"]> = {
  enrol: "register",
  freePlace: "reportEnding",
  report: "syncSeat",
};

function upgradeTask(old: OldTask<{ kind: string; notice?: Notification; asStandIn?: true }>): RoomTask {
  const { kind, notice, asStandIn: unlessArchived, ...rest } = old.task;
  const notification = notice && upgradeContent(notice, old.format);
  return (
    upgradeSendTask(old) ??
    ({ ...rest, kind: KINDS_OF_FORMAT_2[kind] ?? kind, notification, unlessArchived } as RoomTask)
  );
}

type Channels1 = Subscriptions & { extras?: Subscriber["dailyQuota"] };
type State1 = { match: Match; channels: Record<Color, Channels1>; origin: string };
type Job1 = { kind: string; event?: GameEvent; problem?: { fault?: Cause } };
type OutboxRow1 = { lane: string; key: string; due: number; attempts: number; job: string };

function convertJob({ event, problem, ...job }: Job1, lane: string): object {
  const { fault, ...refusal } = problem ?? {};
  return {
    ...job,
    ...(event && { event, color: lane.split(":")[0] }),
    ...(problem && { problem: { ...refusal, cause: fault } }),
  };
}

/** Format 1 kept a room in three tables. This stages them as documents of format 2, which are then upgraded as usual. */
function convertTables(sql: SqlStorage, documents: Documents): void {
  if (!documents.isEmpty || !hasTable(sql, "state")) return;
  const stage = (name: string, value: unknown): void => documents.write({ name, format: 2 }, value);
  documents.dropTables(["state", "outbox", "messages"]);
  const stored: State1 | typeof REMOVED = JSON.parse(sql.exec<{ json: string }>("SELECT json FROM state").one().json);
  if (stored === REMOVED) {
    stage("state", stored);
    return;
  }

  const register = { key: "register", due: 0, job: { kind: "register" } };
  const lanes: Record<string, { head: object; attempts: number; first: number; end: number }> = {
    register: { head: register, attempts: 0, first: 0, end: 0 },
  };
  for (const { lane, key, due, attempts, job } of sql.exec<OutboxRow1>("SELECT * FROM outbox ORDER BY id")) {
    const queued = { key, due, job: convertJob(JSON.parse(job), lane) };
    if (lanes[lane]) stage(jobDocumentName(lane, lanes[lane].end++), queued);
    else lanes[lane] = { head: queued, attempts, first: 0, end: 0 };
  }
  const subscriber = ({ extras, ...subscriptions }: Channels1): Subscriber => ({ subscriptions, dailyQuota: extras });
  const { match, channels, origin } = stored;
  const subscribers = { white: subscriber(channels.white), black: subscriber(channels.black) };
  stage("state", { match: { ...match, lastOffer: null }, subscribers, owners: {}, lanes, origin });

  const query = `SELECT author AS "by", text, ply, at FROM messages ORDER BY id`;
  const messages = sql.exec<Pick<Message, keyof Message>>(query).toArray();
  if (messages.length > 0) stage(MESSAGES.name, messages);
}

const BothSides = z.object({ white: z.object({}).nullable(), black: z.object({}).nullable() });

export const ROOM_FORMAT: ObjectFormat<RoomState, RoomTask> = {
  essentials: z.object({
    match: z.object({ id: z.string(), position: z.string(), moves: z.array(z.string()), seats: BothSides }),
    subscribers: BothSides,
    owners: z.object({}),
  }),
  upgrade: (state: State2, tasks, from) => ({
    state: fromFormat3(from === 2 ? fromFormat2(state) : state),
    tasks: tasks.map((old) => ({ ...old, task: upgradeTask(old) })),
  }),
  convertTables,
};
