import type { ChannelKind } from "../../api/index.ts";
import { type Color, opponent } from "../../engine/index.ts";
import { HOUR, SECOND } from "../../game/limits.ts";
import { announceRematch } from "../../game/offers.ts";
import { Step } from "../../game/step.ts";
import type { Env } from "../env.ts";
import { describeError, log } from "../log.ts";
import type { Channels, Verdict } from "../notify/channels.ts";
import { deliver } from "./deliver.ts";
import type { Keeper } from "./keeper.ts";
import { channelOf, type Entry, type Lane } from "./outbox.ts";
import { MAX_ATTEMPTS, retryDelay } from "./retries.ts";
import { isObsolete } from "./routing.ts";
import type { RoomState } from "./store.ts";

/** If the room dies during an attempt, the alarm tries again this much later. */
const LEASE = 15 * SECOND;

const destinationOf = ({ webhook, email, push }: Channels, kind: ChannelKind): string | undefined =>
  ({ webhook: webhook?.url, email: email?.address, push: push?.endpoint })[kind];

/** Empties the outbox. Nothing waits for it, not even the alarm, so a slow server delays only its own lane. */
export class Courier {
  readonly #keeper: Keeper;
  readonly #context: DurableObjectState;
  readonly #env: Env;
  readonly #busy = new Set<Lane>();

  constructor(keeper: Keeper, context: DurableObjectState, env: Env) {
    this.#keeper = keeper;
    this.#context = context;
    this.#env = env;
  }

  /** Starts what is due, and says when to look again; Infinity if the outbox is empty. */
  dispatch(state: RoomState, now: number): number {
    const { outbox } = this.#keeper;
    for (;;) {
      const heads = outbox.heads();
      const idle = heads.filter(({ lane }) => !this.#busy.has(lane));
      const obsolete = idle.filter((entry) => isObsolete(state, entry));
      for (const entry of obsolete) outbox.remove(entry);
      if (obsolete.length > 0) continue;
      for (const entry of idle) if (entry.due <= now) this.#context.waitUntil(this.#attempt(state, entry));
      return Math.min(...heads.map(({ lane, due }) => (this.#busy.has(lane) ? now + LEASE : due)));
    }
  }

  async #attempt(before: RoomState, entry: Entry): Promise<void> {
    const keeper = this.#keeper;
    const facts = { game: before.match.id, lane: entry.lane, attempt: entry.attempts + 1 };
    this.#busy.add(entry.lane);
    const verdict = await deliver(this.#env, before, entry, () => keeper.store.messages()).catch((error): Verdict => {
      log("delivery_error", { ...facts, error: describeError(error) });
      return { ok: false, failure: { cause: "network" } };
    });
    this.#busy.delete(entry.lane);
    if (!verdict.ok) log("delivery_failed", { ...facts, ...verdict.failure });

    // Meanwhile the game may have been removed, or the channel.
    const { state } = keeper;
    if (state && keeper.outbox.has(entry)) {
      const [color, kind] = channelOf(entry.lane) ?? [];
      if (!color || !kind) this.#recordDuty(state, entry, verdict);
      else if (destinationOf(before.channels[color], kind) === destinationOf(state.channels[color], kind)) {
        this.#recordNotification(state, entry, verdict, color, kind);
        if (verdict.ok && kind === "email") this.#recordQuoted(before, entry, color);
      }
    }
    keeper.settle();
  }

  /** A mail about the game carries the opponent's new messages, which the next one need not. */
  #recordQuoted({ match, channels }: RoomState, { job }: Entry, color: Color): void {
    const quoted = match.seats[opponent(color)]?.messages ?? 0;
    if (job.kind === "confirm" || job.kind === "answer" || quoted === (channels[color].email?.quoted ?? 0)) return;
    this.#keeper.commit({ edit: (edited) => void Object.assign(edited[color].email!, { quoted }) });
  }

  #recordDuty({ match }: RoomState, entry: Entry, verdict: Verdict): void {
    const { outbox } = this.#keeper;
    if (!verdict.ok) outbox.postpone(entry, Date.now() + retryDelay(entry.attempts, 0, HOUR));
    else if (entry.lane === "archive") outbox.remove(entry);
    else {
      const step = new Step(match, Date.now());
      announceRematch(step);
      this.#keeper.commit({ step, edit: () => void outbox.remove(entry) });
    }
  }

  #recordNotification(state: RoomState, entry: Entry, verdict: Verdict, color: Color, kind: ChannelKind): void {
    const { outbox } = this.#keeper;
    const givesUp = !verdict.ok && (verdict.final === true || entry.attempts + 1 >= MAX_ATTEMPTS);
    const advance = (): void => {
      if (verdict.ok) outbox.remove(entry);
      else if (givesUp) outbox.clear(entry.lane);
      else outbox.postpone(entry, Date.now() + retryDelay(entry.attempts, verdict.wait));
    };
    const failure = verdict.ok ? undefined : verdict.failure;
    const { last } = state.channels[color][kind]!;
    // The same news again is not worth a row.
    if (last && !givesUp && JSON.stringify(last.failure) === JSON.stringify(failure)) {
      advance();
      return;
    }
    this.#keeper.commit({
      edit(channels) {
        advance();
        const health = { enabled: !givesUp, last: { ok: verdict.ok, since: new Date().toISOString(), failure } };
        Object.assign(channels[color][kind]!, health);
      },
    });
  }
}
