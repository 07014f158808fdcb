import { COLORS, type Color } from "../../engine/index.ts";
import { turnOf } from "../../game/match.ts";
import type { GameEvent, Step } from "../../game/step.ts";
import { deadlineOf } from "../../game/view.ts";
import { concerns } from "../channels/notice.ts";
import { Notifier } from "../channels/notifier.ts";
import { Outbox } from "../outbox/outbox.ts";
import { INDEX_INTERVAL, type Owner } from "../owner.ts";
import type { Documents } from "../storage/documents.ts";
import { exploredName } from "./explored.ts";
import { eventFor } from "./muting.ts";
import { lanePrefix, type RoomJob, type RoomState, type Task } from "./state.ts";

/** A conditional move is played whether or not its author is there. */
const isActOf = (event: GameEvent, color: Color): boolean =>
  "by" in event && event.by === color && !(event.type === "game.moved" && event.conditional);

/** Each is a row to keep up in the index. */
const MAX_LOST = 4;

/** A copy of a room's state, open for one change. */
export class Draft {
  readonly state: RoomState;
  readonly outbox: Outbox<RoomJob>;
  readonly #documents: Documents;

  constructor(state: RoomState, documents: Documents) {
    this.#documents = documents;
    this.outbox = new Outbox(state.lanes, documents);
    this.state = { ...state, subscribers: structuredClone(state.subscribers), lanes: this.outbox.lanes };
  }

  notifier(color: Color): Notifier {
    return new Notifier(this.state.subscribers[color], this.outbox, lanePrefix(color));
  }

  setMuting(color: Color, muted: boolean): void {
    if (muted !== !!this.state.muting?.[color]) this.state.muting = { ...this.state.muting, [color]: muted };
  }

  forgetExplored(color: Color): void {
    this.#documents.remove(exploredName(color));
  }

  /** Each kind of task has a lane, and one for each seat if it is about a seat. */
  owe(task: Task): void {
    // What is archived is the game as it then stands, so one such task behind the running one is enough.
    const limit = task.kind === "archive" ? 2 : Infinity;
    this.outbox.add("color" in task ? `${task.kind} ${task.color}` : task.kind, task, { limit });
  }

  /** The game's rows in the index are out of date. If it can `wait`, a quick run of moves shares one write. */
  #relist(wait = false): void {
    const { owners, listing } = this.state;
    if (!listing && !owners.white && !owners.black) return;
    const now = Date.now();
    const { revision = 0, lost = [], due: last = 0 } = listing ?? {};
    const queued = this.outbox.size("index") > 0;
    const due = !wait ? now : queued ? last : Math.max(now, last + INDEX_INTERVAL);
    this.state.listing = { revision: revision + 1, lost, due, urgent: !wait };
    if (!queued) this.outbox.add("index", { kind: "index" }, { hold: due - now });
    // After an outage the next retry may be an hour away, and the list would show this move as still to make.
    else if (last > due || this.outbox.lanes.index!.attempts > 0) this.outbox.hurry("index", false);
  }

  /** A write of the index is done. If the game has changed since it began, another follows. */
  listed(revision: number): void {
    if (this.state.listing!.revision !== revision) this.#relist(!this.state.listing!.urgent);
  }

  setOwner(color: Color, owner: Owner | undefined): void {
    const old = this.state.owners[color];
    this.state.owners = { ...this.state.owners, [color]: owner };
    if (owner && owner.seed !== old?.seed) this.#relist();
  }

  #setLost(color: Color, player: string, isLost: boolean): void {
    const listing = this.state.listing!;
    const others = listing.lost.filter((former) => former.color !== color || former.player !== player);
    const lost = isLost ? [...others, { color, player, at: Date.now() }].slice(-MAX_LOST) : others;
    this.state.listing = { ...listing, lost };
  }

  attach(color: Color, owner: Owner): void {
    this.setOwner(color, owner);
    this.#setLost(color, owner.player, false);
    this.owe({ kind: "report", color, player: owner.player });
  }

  detach(color: Color): void {
    const player = this.state.owners[color]?.player;
    if (!player) return;
    this.setOwner(color, undefined);
    this.#setLost(color, player, true);
    this.#relist();
    this.owe({ kind: "report", color, player });
  }

  #announce(color: Color, whole: GameEvent, watching: boolean): void {
    const event = eventFor(this.state, color, whole);
    if (!event) return;
    const notice = { kind: "event", event, color } as const;
    const covered = this.notifier(color).announce(notice, { watching });
    const owner = this.state.owners[color];
    if (owner?.hears === "everything" || (owner?.hears === "news" && concerns(event, color))) {
      this.owe({ kind: "forward", color, player: owner.player, notice, covered });
    }
  }

  /** Takes the match that a step made, and queues whatever must leave the room because of it. */
  take({ match, events }: Step, watched: readonly Color[]): void {
    const before = this.state.match;
    this.state.match = match;
    for (const color of COLORS) {
      for (const event of events) this.#announce(color, event, watched.includes(color));
      const player = this.state.owners[color]?.player;
      const act = player && events.findLast((event) => isActOf(event, color));
      if (act) this.state.actedAt = { ...this.state.actedAt, [color]: act.at };
      if (player && match.result && !before.result) this.owe({ kind: "report", color, player });
    }
    if (match.version !== before.version) {
      this.#relist(events.at(-1)?.type === "game.moved");
      if (match.result) this.owe({ kind: "archive" });
    }
    if (this.state.challenge && match.finishedAt !== null && !before.result) {
      const isLate = match.finishedAt >= (deadlineOf(before) ?? Infinity);
      this.owe({ kind: "freePlace", late: isLate ? turnOf(before) : undefined });
    }
    if (match.rematch && !before.rematch) this.owe({ kind: "rematch" });
  }
}
