// Brings what earlier releases stored of a room up to date.

import type { Message } from "../../api/index.ts";
import { COLORS, type Color, opponent } from "../../engine/index.ts";
import type { Match } from "../../game/match.ts";
import { DEFAULT_RULES } from "../../game/match.ts";
import type { Cause } from "../../game/problem.ts";
import type { GameEvent } from "../../game/step.ts";
import type { Subscriptions } from "../channels/list.ts";
import type { Notice } from "../channels/notices.ts";
import type { Subscriber } from "../channels/subscriber.ts";
import { sendTaskOfFormat2, upgradeJob } from "../channels/subscriber.ts";
import type { Formats } from "../objects/base.ts";
import { REMOVED } from "../objects/base.ts";
import type { Lanes } from "../objects/outbox.ts";
import { taskDocumentName } from "../objects/outbox.ts";
import type { NewGame, Source } from "../objects/shapes.ts";
import type { Documents } from "../objects/storage.ts";
import { hasTable } from "../objects/storage.ts";
import type { NewRoom, RoomState, RoomTask } from "./state.ts";
import { MESSAGES } from "./state.ts";

type State2 = Omit<RoomState, "source"> & Pick<NewRoom, "challenge" | "muting">;

export const sourceOfFormat2 = (challenge: NewGame["challenge"]): Source | undefined =>
  challenge && { kind: "challenge", id: challenge.id, object: challenge.player };

export function mutesOfFormat2(muting: NewRoom["muting"], { seats }: Match): RoomState["mutes"] {
  const muted = COLORS.filter((color) => muting?.[color]);
  return muting && Object.fromEntries(muted.map((color) => [color, { name: seats[opponent(color)]?.name ?? "" }]));
}

function upgradeState({ match, muting, challenge, ...rest }: State2): RoomState {
  return {
    ...rest,
    match: { ...match, rules: DEFAULT_RULES },
    mutes: mutesOfFormat2(muting, match),
    source: sourceOfFormat2(challenge),
  };
}

const KINDS_OF_FORMAT_2: Record<string, RoomTask["kind"]> = {
  enrol: "register",
  freePlace: "reportEnding",
  report: "syncSeat",
};

function upgradeTask(task: { kind: string; notice?: Notice }, lane: string): RoomTask {
  const { kind, notice } = task;
  const renamed = { ...task, kind: KINDS_OF_FORMAT_2[kind] ?? kind, ...(notice && { notice: upgradeJob(notice) }) };
  return sendTaskOfFormat2(task, lane) ?? (renamed as RoomTask);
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
  const lanes: Lanes<object> = { register: { head: register, attempts: 0, first: 0, end: 0 } };
  for (const { lane, key, due, attempts, job } of sql.exec<OutboxRow1>("SELECT * FROM outbox ORDER BY id")) {
    const queued = { key, due, job: convertJob(JSON.parse(job), lane) };
    if (lanes[lane]) stage(taskDocumentName(lane, lanes[lane].end++), queued);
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

export const ROOM_FORMATS: Formats<RoomState, RoomTask> = {
  state: { format: 3, upgrade: upgradeState },
  task: (lane) => ({ format: 3, upgrade: (task) => upgradeTask(task, lane) }),
  convertTables,
};
