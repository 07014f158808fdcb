import type { Message } from "../../api/index.ts";
import type { Color } from "../../engine/index.ts";
import type { Match } from "../../game/match.ts";
import type { Cause } from "../../game/problem.ts";
import type { GameEvent } from "../../game/step.ts";
import type { Subscriptions } from "../channels/list.ts";
import type { Subscriber } from "../channels/notifier.ts";
import { Outbox } from "../outbox/outbox.ts";
import { type Documents, hasTable } from "../storage/documents.ts";
import { upgradeGame } from "../storage/formats.ts";
import { channelOfLane, REMOVED, type RoomJob, type RoomState } from "./state.ts";

// Format 1 kept a room in three tables.

type Channels1 = Subscriptions & { extras?: Subscriber["dailyQuota"] };
type State1 = { match: Match; channels: Record<Color, Channels1>; origin: string };
type Job1 = { kind: string; event?: GameEvent; problem?: { fault?: Cause } };
type OutboxRow1 = { lane: string; key: string; due: number; attempts: number; job: string };

const upgradeSubscriber = ({ extras, ...subscriptions }: Channels1): Subscriber => ({
  subscriptions,
  dailyQuota: extras,
});

function upgradeJob({ event, problem, ...job }: Job1, lane: string): RoomJob {
  const { fault, ...refusal } = problem ?? {};
  return {
    ...job,
    ...(event && { event: { ...event, game: upgradeGame(event.game, 1) }, color: channelOfLane(lane)!.color }),
    ...(problem && { problem: { ...refusal, cause: fault } }),
  };
}

function upgradeState(sql: SqlStorage, { match, channels, origin }: State1, documents: Documents): RoomState {
  const outbox = new Outbox<RoomJob>({}, documents);
  for (const { lane, key, due, attempts, job } of sql.exec<OutboxRow1>("SELECT * FROM outbox ORDER BY id")) {
    outbox.append(lane, { key, due, job: upgradeJob(JSON.parse(job), lane) });
    outbox.lanes[lane]!.attempts ||= attempts;
  }
  outbox.add("enrol", { kind: "enrol" });
  const subscribers = { white: upgradeSubscriber(channels.white), black: upgradeSubscriber(channels.black) };
  return { match: { ...match, lastOffer: null }, subscribers, owners: {}, lanes: outbox.lanes, origin };
}

/** Stages what an earlier release stored as today's documents. They are written once the room is in the index, or changes. */
export function upgradeRoom(sql: SqlStorage, documents: Documents): void {
  if (!documents.isEmpty || !hasTable(sql, "state")) return;
  const state: State1 | typeof REMOVED = JSON.parse(sql.exec<{ json: string }>("SELECT json FROM state").one().json);
  const messages = sql
    .exec<Pick<Message, keyof Message>>(`SELECT author AS "by", text, ply, at FROM messages ORDER BY id`)
    .toArray();
  documents.write("state", state === REMOVED ? state : upgradeState(sql, state, documents));
  if (messages.length > 0) documents.write("messages", messages);
  documents.replaces(["state", "outbox", "messages"]);
}
