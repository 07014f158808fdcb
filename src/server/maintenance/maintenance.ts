// The site's one object for work that goes through all the others: the nightly backup, and waking them after an outage
// or a restore. The cron trigger calls it.

import type { BackupReport } from "../../api/backup.ts";
import { findRestore } from "../db/restore.ts";
import type { Env } from "../env.ts";
import { describeError, log } from "../log.ts";
import { type Remote, RemoteObject, shared } from "../objects/rpc.ts";
import { type Document, Documents } from "../objects/storage.ts";
import { isUnavailable } from "../problem.ts";
import { backUpByNight, type NightlyState, reportOn } from "./nightly.ts";
import { batchAt, objectAt } from "./objects.ts";

interface State {
  nightly: NightlyState;
  /** After an outage, finished games are left for the next backup to wake. */
  waking?: { cursor?: string; skipsFinished: boolean };
  /** When the last outage that it has heard of ended. */
  outageEnd?: number;
}

const STATE: Document<State> = { name: "state", format: 4 };

export class Maintenance extends RemoteObject {
  readonly #documents = new Documents(this.ctx.storage);
  #lastTurn: Promise<unknown> = Promise.resolve();

  #state(): State {
    return this.#documents.read(STATE) ?? { nightly: { since: Date.now() } };
  }

  /** Does some work once the work before it has ended, and saves the state as it leaves it, even by a failure. */
  #inTurn<Value>(work: (state: State) => Promise<Value> | Value): Promise<Value> {
    const turn = this.#lastTurn.then(async () => {
      const state = this.#state();
      try {
        return await work(state);
      } finally {
        this.#documents.write(STATE, state);
        this.#documents.save();
      }
    });
    this.#lastTurn = turn.catch(() => undefined);
    return turn;
  }

  async #wakeBatch(state: State): Promise<void> {
    const { cursor, skipsFinished } = state.waking!;
    const { part, ids, next } = await batchAt(this.env, cursor, { skipsFinished });
    const results = await Promise.allSettled(ids.map((id) => objectAt(this.env, part, id).wake()));
    const errors = results.flatMap((result) => (result.status === "rejected" ? result.reason : []));
    // A spent quota would fail the rest too. One broken object must not hold them up.
    if (errors.some(isUnavailable)) throw errors.find(isUnavailable);
    if (errors[0]) log("waking_failed", { error: describeError(errors[0]) });
    state.waking = next ? { cursor: next, skipsFinished } : undefined;
  }

  /** An alarm that could not be set, or could not ring, is lost. So the end of an outage begins a waking. */
  run(outageEnd: number | undefined): Promise<void> {
    return this.#inTurn(async (state) => {
      if (outageEnd !== state.outageEnd) state.waking = { skipsFinished: state.waking?.skipsFinished ?? true };
      state.outageEnd = outageEnd;
      if (await findRestore(this.env.DB)) return;
      const work = state.waking ? this.#wakeBatch(state) : backUpByNight(this.env, state.nightly);
      await work.catch((error) => log("maintenance_failed", { error: describeError(error) }));
    });
  }

  /** A restore is about to open the site. If it `isRestored`, it carries on the site that the stored backups are of. */
  planWaking(isRestored: boolean): Promise<void> {
    return this.#inTurn((state) => {
      state.waking = { skipsFinished: false };
      state.nightly.running = state.nightly.lastBegan = undefined;
      if (isRestored) state.nightly.restoredAt = Date.now();
    });
  }

  /** Says whether all are awake. */
  wakeBatch(): Promise<boolean> {
    return this.#inTurn(async (state) => {
      if (state.waking) await this.#wakeBatch(state);
      return !state.waking;
    });
  }

  backups(): Promise<BackupReport> {
    return reportOn(this.env, this.#state().nightly);
  }
}

export const maintenanceOf = (env: Env): Remote<Maintenance> => shared(env, env.MAINTENANCE, "site");
