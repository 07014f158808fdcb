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
import { RemoteObject, type Reply } from "./rpc.ts";
import { readEntry, writeEntry } from "./saved.ts";
import { type Edit, queueAll, type Store } from "./store.ts";

/** One object of a backup, and the address of the site that takes it. */
export interface Restoring {
  json: string;
  savedAt: number;
  origin: string;
}

/** How long a restore waits for the object to write its rows in D1 again. */
const RESTORE_TIMEOUT = 5 * SECOND;

export abstract class StoredObject<
  State extends { origin: string } = { origin: string },
  Task extends { kind: string } = { kind: string },
> extends RemoteObject {
  protected abstract readonly store: Store<State, Task>;

  override handle(path: string[], args: unknown[]): Promise<Reply> {
    return super.handle(path, args).finally(() => this.store.runner.run());
  }

  /** The alarm also rings for tasks, so this must check that its own time has come. */
  protected abstract onAlarm(): Promise<void> | void;

  override alarm(): Promise<void> {
    return this.store.runner.wake(() => (this.store.state ? this.onAlarm() : undefined));
  }

  /** An unanswered close would leave the client's end hanging, and the socket still counted. */
  override webSocketClose(socket: WebSocket): void {
    socket.close();
  }

  workload(): Workload {
    return this.store.workload();
  }

  /** Gives all that the object holds as JSON, or nothing if it has no state. */
  async backUp(): Promise<string | undefined> {
    return this.store.state && writeEntry(this.store.toEntry());
  }

  protected get isOpenToRestore(): boolean {
    return this.store.isEmpty;
  }

  /** Gives the edit that brings a restored state into line with the site, or nothing to leave that state out. */
  protected abstract onRestore(state: State, savedAt: number): Promise<Edit<State, Task> | undefined>;

  /** A restore has left this object as it is, but may have changed its rows in D1. */
  protected abstract onRestoreSkipped(): void;

  /** Takes what `backUp` gave in any release. An object that exists stays as it is. */
  async restore({ json, savedAt, origin }: Restoring): Promise<"written" | "kept" | "damaged"> {
    const entry = readEntry(this.store.format, json);
    if (!entry) return "damaged";
    const edit = this.isOpenToRestore && (await this.onRestore(entry.state, savedAt));
    const isWritten = edit && this.isOpenToRestore;
    if (isWritten) {
      this.store.create({ ...entry.state, origin }, (tx) => {
        for (const [name, row] of Object.entries(entry.rows)) tx.documents.setRow(name, row);
        queueAll(tx.outbox, entry.tasks);
        edit(tx);
      });
    } else this.onRestoreSkipped();
    await this.store.runner.waitFor(() => true, RESTORE_TIMEOUT);
    return isWritten ? "written" : "kept";
  }
}
