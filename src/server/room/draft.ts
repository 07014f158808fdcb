import { COLORS, type Color } from "../../engine/index.ts";
import type { Step } from "../../game/step.ts";
import { Notifier } from "../channels/notifier.ts";
import { Outbox } from "../outbox/outbox.ts";
import type { Documents } from "../storage/documents.ts";
import { lanePrefix, type RoomJob, type RoomState, type Task } from "./state.ts";

/** A copy of a room's state, open for one change. */
export class Draft {
  readonly state: RoomState;
  readonly outbox: Outbox<RoomJob>;

  constructor(state: RoomState, documents: Documents) {
    this.outbox = new Outbox(state.lanes, documents);
    this.state = { ...state, subscribers: structuredClone(state.subscribers), lanes: this.outbox.lanes };
  }

  notifier(color: Color): Notifier {
    return new Notifier(this.state.subscribers[color], this.outbox, lanePrefix(color));
  }

  /** A task reads the game as it stands when it runs, so one behind the running one is enough. */
  owe(task: Task): void {
    this.outbox.add(task.kind, task, { limit: task.kind === "tokenReplaced" ? Infinity : 2 });
  }

  /** Takes the match that a step made, and queues whatever must leave the room because of it. */
  take({ match, events }: Step, watched: readonly Color[]): void {
    const before = this.state.match;
    this.state.match = match;
    for (const color of COLORS) {
      const notifier = this.notifier(color);
      for (const event of events) notifier.announce({ kind: "event", event, color }, watched.includes(color));
    }
    if (match.result && match.version !== before.version) this.owe({ kind: "archive" });
    if (match.rematch && !before.rematch) this.owe({ kind: "rematch" });
  }
}
