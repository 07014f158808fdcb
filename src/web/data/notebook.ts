// A seat's explored lines in this browser: the server's last copy, and the changes that it has yet to hear of.

import { atom } from "nanostores";
import type { ExploredSaved, ExploredView } from "../../api/explored.ts";
import { MAX_EXPLORED_PLIES, MAX_LINE_CHANGES, SECOND } from "../../game/limits.ts";
import { beginsWith, changed, type Line, type LineChange, rebase } from "../../game/lines.ts";
import { hasCode } from "./errors.ts";
import { playerKey } from "./identity.ts";
import { passesIn, type SeatId } from "./passes.ts";
import type { Stored } from "./storage.ts";
import { load, save, stored, storedKeys } from "./storage.ts";
import type { KeptLines } from "./stored-shapes.ts";

/** The changes made in this time share one request. */
export const SAVE_DELAY = 5 * SECOND;
const RETRY_DELAY = 20 * SECOND;

export interface NotebookEffects {
  /** The game's moves, as they now stand. */
  moves(): string[];
  read(): Promise<ExploredView>;
  /** The lines start after `moves()`. */
  write(changes: LineChange[]): Promise<ExploredSaved>;
}

export class Notebook {
  /** `failed` is about the last request, and `full` about a line for which the last change or save had no room. */
  readonly trouble = atom({ failed: false, full: false });
  /** The copy in storage, which tabs share. */
  readonly copy: Stored<KeptLines>;
  readonly #key: `explored.${string}`;
  readonly #game: string;
  readonly #effects: NotebookEffects;
  #kept: KeptLines;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #open = false;

  constructor({ id, color }: SeatId, effects: NotebookEffects) {
    this.#key = `explored.${id}.${color}`;
    this.copy = stored(this.#key);
    this.#game = id;
    this.#effects = effects;
    this.#kept = { saved: { after: [], lines: [], revision: 0 }, unsaved: [] };
  }

  #current(): KeptLines {
    this.#kept = load(this.#key) ?? this.#kept;
    return this.#kept;
  }

  #keep(changes: Partial<KeptLines>): void {
    this.#kept = { ...this.#kept, ...changes };
    const { saved, unsaved } = this.#kept;
    // A game that another tab has forgotten must not come back with a late answer.
    if (playerKey() || passesIn(this.#game).length > 0)
      this.copy.save(saved.revision > 0 || unsaved.length > 0 ? this.#kept : undefined);
  }

  /** A change as it stands after the game's latest move, if it still applies. */
  #ahead(change: LineChange): LineChange[] {
    const lines = rebase([change.line], [], this.#effects.moves());
    return lines.flatMap((line) => (line.length > MAX_EXPLORED_PLIES ? [] : { ...change, line }));
  }

  /** The lines start from the game's present position. */
  get lines(): Line[] {
    const { saved, unsaved } = this.#current();
    let lines = rebase(saved.lines, saved.after, this.#effects.moves());
    for (const change of unsaved.flatMap((whole) => this.#ahead(whole))) lines = changed(lines, change) ?? lines;
    return lines;
  }

  get isSaved(): boolean {
    return this.#current().unsaved.length === 0;
  }

  change(type: LineChange["type"], line: Line): void {
    const { lines } = this;
    const next = changed(lines, { type, line });
    this.trouble.set({ ...this.trouble.get(), full: !next });
    if (next && JSON.stringify(next) !== JSON.stringify(lines)) {
      const change = { id: crypto.randomUUID().slice(-12), type, line: [...this.#effects.moves(), ...line] };
      const { unsaved } = this.#kept;
      const last = unsaved.at(-1);
      const continues = type === "add" && last?.type === "add" && beginsWith(change.line, last.line);
      this.#keep({ unsaved: [...(continues ? unsaved.slice(0, -1) : unsaved), change] });
      this.#syncIn(SAVE_DELAY);
    }
  }

  #syncIn(delay: number): void {
    if (this.#open) this.#timer ??= setTimeout(() => this.sync(), delay);
  }

  /** Sends what is unsaved, or else reads. Calls may overlap, since the server makes each change once. */
  async sync(): Promise<void> {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const batch = this.#current().unsaved.slice(0, MAX_LINE_CHANGES);
    const changes = batch.flatMap((change) => this.#ahead(change));
    const others = (): LineChange[] =>
      this.#current().unsaved.filter(({ id }) => !batch.some((sent) => sent.id === id));
    try {
      const { skipped, ...answer } =
        changes.length > 0 ? await this.#effects.write(changes) : { ...(await this.#effects.read()), skipped: 0 };
      const unsaved = others();
      this.trouble.set({ failed: false, full: this.trouble.get().full || skipped > 0 });
      this.#keep({ unsaved, saved: answer.revision >= this.#kept.saved.revision ? answer : this.#kept.saved });
      if (batch.length === MAX_LINE_CHANGES && unsaved.length > 0) await this.sync();
    } catch (error) {
      // After a takeback the game is read again, and the same changes then fit.
      const isBehind = hasCode(error, "stale");
      this.trouble.set({ ...this.trouble.get(), failed: !isBehind });
      this.#syncIn(isBehind ? SAVE_DELAY : RETRY_DELAY);
    }
  }

  flush(): void {
    if (!this.isSaved) void this.sync();
  }

  /** Returns the function that closes it, which saves at once. */
  open(): () => void {
    this.#open = true;
    void this.sync();
    return () => {
      this.#open = false;
      clearTimeout(this.#timer);
      this.flush();
    };
  }
}

/** Drops the saved lines of every other game. The server has them, and they would pile up here. */
export function dropOtherNotebooks(id: string): void {
  for (const name of storedKeys()) {
    const [kind, game, color] = name.split(".");
    const key = `explored.${game}.${color}` as const;
    if (kind === "explored" && game !== id && load(key)?.unsaved.length === 0) save(key, undefined);
  }
}
