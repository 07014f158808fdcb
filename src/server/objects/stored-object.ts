/**
 * The base of every Durable Object that holds data. It runs the tasks that a call leaves to do, and can be backed up
 * and restored. A subclass adds its store and its methods.
 *
 * @example
 * type State = { origin: string; votes: number };
 * type Task = { kind: "index" };
 *
 * export class Poll extends StoredObject<State, Task> {
 *   protected readonly store = new Store<State, Task>(this.ctx, {
 *     format: POLL_FORMAT,
 *     tasks: (store) => ({ index: { limit: 2, run: () => savePoll(this.env.DB, store.requireState()) } }),
 *     wakeTime: () => Infinity,
 *   });
 *
 *   vote(): State {
 *     return this.store.update(({ state, outbox }) => {
 *       state.votes++;
 *       outbox.add({ kind: "index" });
 *     });
 *   }
 * }
 */
import type { Workload } from "../../api/backup.ts";
import { SECOND } from "../../game/limits.ts";
import { refuseAsClosed, requireOpenSite } from "../closed.ts";
import { findRestore } from "../db/restore.ts";
import { unavailable } from "../problem.ts";
import { RemoteObject, type Reply, replyOf } from "./rpc.ts";
import { readEntry, writeEntry } from "./saved.ts";
import { type Edit, queueAll, type Store, type Transaction } from "./store.ts";

/** One object of a backup, the restore that brings it, and the address of the site that takes it. */
export interface Restoring {
  json: string;
  savedAt: number;
  restore: number;
  origin: string;
}

/** How long a restore waits for an object's tasks. */
const RESTORE_TIMEOUT = 5 * SECOND;

export abstract class StoredObject<
  State extends { origin: string } = { origin: string },
  Task extends { kind: string } = { kind: string },
> extends RemoteObject {
  protected abstract readonly store: Store<State, Task>;

  override async handle(path: string[], args: unknown[], isInternal = false): Promise<Reply> {
    try {
      const admission =
        this.store.frozen || this.store.isEmpty ? await replyOf(() => this.admit(isInternal)) : undefined;
      return admission?.ok === false ? admission : await super.handle(path, args);
    } finally {
      this.store.runner.run();
    }
  }

  /**
   * Turns a visitor away while the site is closed. Only an object that is frozen, or that may have yet to be restored,
   * needs to ask. The first call after the site has opened thaws it.
   */
  protected async admit(isInternal = false): Promise<void> {
    const { store, env } = this;
    if (store.isEmpty && !isInternal) await requireOpenSite(env.DB);
    if (!store.frozen) return;
    if (await findRestore(env.DB)) return isInternal ? undefined : refuseAsClosed();
    if (!store.frozen) return;
    store.update((tx) => {
      this.onThaw?.(tx, tx.frozen!.since);
      tx.frozen = undefined;
    });
  }

  /** The alarm also rings for tasks, so this must check that its own time has come. */
  protected abstract onAlarm(): Promise<void> | void;

  override alarm(): Promise<void> {
    return this.store.runner.wake(() => (this.store.state && !this.store.frozen ? this.onAlarm() : undefined));
  }

  /** An unanswered close would leave the client's end hanging, and the socket still counted. */
  override webSocketClose(socket: WebSocket): void {
    socket.close();
  }

  workload(): Workload {
    return { ...this.store.workload(), isMissing: this.store.isEmpty || undefined };
  }

  /** Any call thaws an object and sets its alarm. This one also waits for the tasks that were due. */
  wake(): Promise<void> {
    return this.store.runner.waitFor(({ kind }) => kind !== "send", RESTORE_TIMEOUT);
  }

  /** Gives all that the object holds as JSON, and about how many rows it read for that, or nothing if it has no state. */
  async backUp(): Promise<{ json: string; rowsRead: number } | undefined> {
    const entry = this.store.state && this.store.toEntry();
    return (
      entry && { json: writeEntry(entry), rowsRead: 2 * (Object.keys(entry.rows).length + this.store.taskCount + 2) }
    );
  }

  /** Stops an object that the site had before a restore, and says whether there is one. */
  freeze(): boolean {
    const { store } = this;
    if (store.state && !store.frozen) store.update((tx) => (tx.frozen = { since: Date.now() }));
    store.sockets.close("closed");
    return !store.isEmpty;
  }

  /** Makes up for the time `since` which the object has been frozen. */
  protected onThaw?(tx: Transaction<State, Task>, since: number): void;

  /** Gives the edit that brings a restored state into line with the site, or nothing to leave that state out. */
  protected abstract onRestore(state: State, savedAt: number): Promise<Edit<State, Task> | undefined>;

  /** A restore has left this object as it is, but may have changed its rows in D1. */
  protected abstract onRestoreSkipped(): void;

  /** The task that enters the object in D1, without which nothing would find it to thaw it. */
  protected abstract readonly listingTask: Task["kind"];

  /** Takes what `backUp` gave in any release, and stays frozen until the site opens. An object that exists stays as it is. */
  async restore({ json, savedAt, restore, origin }: Restoring): Promise<"written" | "kept" | "damaged"> {
    const { store } = this;
    const entry = readEntry(store.format, json);
    if (!entry) return "damaged";
    const edit = store.isEmpty && (await this.onRestore(entry.state, savedAt));
    const isWritten = edit && store.isEmpty;
    if (isWritten) {
      store.create({ ...entry.state, origin }, (tx) => {
        tx.frozen = { since: savedAt, restore };
        for (const [name, row] of Object.entries(entry.rows)) tx.documents.setRow(name, row);
        queueAll(tx.outbox, entry.tasks);
        edit(tx);
      });
    } else if (store.frozen?.restore === restore) store.restartFailing(() => true);
    else this.onRestoreSkipped();
    await store.runner.waitFor(() => true, RESTORE_TIMEOUT);
    if (store.frozen?.restore === restore && store.hasTask(({ kind }) => kind === this.listingTask))
      throw unavailable();
    return isWritten ? "written" : "kept";
  }

  /** Forgets everything, if it came with this restore, which is being abandoned. It says whether anything is left. */
  async discard(restore: number): Promise<boolean> {
    if (this.store.frozen?.restore === restore) await this.store.erase("done");
    return !this.store.isEmpty;
  }
}
