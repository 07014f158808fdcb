import type { ChannelKind } from "../../api/index.ts";
import type { Color } from "../../engine/index.ts";
import type { GameEvent } from "../../game/step.ts";
import type { Problem } from "../../text/problems.ts";
import { randomToken } from "../secrets.ts";

/** One destination. Its jobs leave in order, whatever the other lanes do. */
export type Lane = "archive" | "rematch" | `${Color}:${ChannelKind}`;

export type Job =
  | { kind: "archive" | "rematch" | "confirm" }
  | { kind: "event"; event: GameEvent }
  /** A "your turn" for someone who turned mail on in the middle of it. */
  | { kind: "turn"; turn: string }
  /** Why a reply by mail played nothing: it was refused, or its `moves` were not just one, plainly meant. */
  | { kind: "answer"; moves: string[]; problem?: Problem };

export interface Order {
  lane: Lane;
  job: Job;
  /** Milliseconds to hold it. */
  hold?: number;
}

export interface Entry {
  id: number;
  /** Unique for good, which `id` is not. */
  key: string;
  lane: Lane;
  due: number;
  attempts: number;
  job: Job;
}

export const MAX_BACKLOG = 200;

export function channelOf(lane: Lane): [Color, ChannelKind] | undefined {
  return lane.includes(":") ? (lane.split(":") as [Color, ChannelKind]) : undefined;
}

export class Outbox {
  readonly #sql: SqlStorage;
  /** Spares most moves a query. */
  #knownEmpty = false;

  constructor(sql: SqlStorage) {
    this.#sql = sql;
  }

  /** Says whether a job was dropped to make room. The head stays, since it keeps the lane's place in its retries. */
  add({ lane, job, hold = 0 }: Order, now: number): boolean {
    this.#knownEmpty = false;
    const insert = "INSERT INTO outbox (lane, key, due, attempts, job) VALUES (?, ?, ?, 0, ?)";
    this.#sql.exec(insert, lane, `msg_${randomToken()}`, now + hold, JSON.stringify(job));
    const ids = this.#sql.exec<{ id: number }>("SELECT id FROM outbox WHERE lane = ? ORDER BY id", lane).toArray();
    if (ids.length <= MAX_BACKLOG) return false;
    this.#sql.exec("DELETE FROM outbox WHERE id = ?", ids[1]!.id);
    return true;
  }

  /** The next job of each lane. */
  heads(): Entry[] {
    if (this.#knownEmpty) return [];
    const heads = this.#sql
      .exec<Omit<Entry, "job"> & { job: string }>(
        "SELECT * FROM outbox WHERE id IN (SELECT min(id) FROM outbox GROUP BY lane)",
      )
      .toArray()
      .map((row) => ({ ...row, job: JSON.parse(row.job) }));
    this.#knownEmpty = heads.length === 0;
    return heads;
  }

  has({ id, key }: Entry): boolean {
    return this.#sql.exec("SELECT 1 FROM outbox WHERE id = ? AND key = ?", id, key).toArray().length > 0;
  }

  remove({ id }: Entry): void {
    this.#sql.exec("DELETE FROM outbox WHERE id = ?", id);
  }

  postpone({ id }: Entry, due: number): void {
    this.#sql.exec("UPDATE outbox SET due = ?, attempts = attempts + 1 WHERE id = ?", due, id);
  }

  hurry(lane: Lane): void {
    this.#sql.exec(
      "UPDATE outbox SET due = 0, attempts = 0 WHERE id = (SELECT min(id) FROM outbox WHERE lane = ?)",
      lane,
    );
  }

  clear(lane: Lane): void {
    this.#sql.exec("DELETE FROM outbox WHERE lane = ?", lane);
  }
}
