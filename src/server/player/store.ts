import { DAY, PRIVATE_LIFE } from "../../game/limits.ts";
import { sameSecret } from "../../game/seats.ts";
import { hearingOf } from "../channels/list.ts";
import { Notifier } from "../channels/notifier.ts";
import { isLastSeenStale } from "../db/players.ts";
import { Outbox } from "../outbox/outbox.ts";
import { type Owner, refuseKey } from "../owner.ts";
import { Documents } from "../storage/documents.ts";
import { CHANNEL_PREFIX, type HeldSeat, type PlayerJob, type PlayerState, type SeatRef } from "./state.ts";

/** One lane serves all of a player's games, so it holds more than a seat's. */
const BACKLOG = 1000;

/** By then a finished game's room has erased its tokens, so there is nothing left to replace. */
const SEAT_LIFE = PRIVATE_LIFE + 30 * DAY;

/** A copy of a player's state, open for one change. */
export interface Draft {
  state: PlayerState;
  outbox: Outbox<PlayerJob>;
  notifier: Notifier;
  /** Changes what D1 copies. */
  mirror(): void;
  /** Changes what the rooms keep, and queues the news for them. */
  tellRooms(changes: Partial<Owner>, which?: (seat: HeldSeat) => boolean): void;
}

export const isInProgress = ({ finishedAt }: HeldSeat): boolean => finishedAt === null;

/** Not one of those beside it, where a job waits on purpose. */
const isChannelsOwnLane = (lane: string): boolean => lane.startsWith(CHANNEL_PREFIX) && lane.split(":").length === 2;

const HEARINGS = ["nothing", "news", "everything"];

/** Holds a player's state. Every change is one transaction, and nothing is awaited between reading and writing. */
export class PlayerStore {
  readonly #documents: Documents;
  #state: PlayerState | undefined;
  #seats: HeldSeat[] | undefined;

  constructor(storage: DurableObjectStorage) {
    this.#documents = new Documents(storage);
    this.#state = this.#documents.read("state");
  }

  get documents(): Documents {
    return this.#documents;
  }

  get state(): PlayerState | undefined {
    return this.#state;
  }

  get seats(): HeldSeat[] {
    this.#seats ??= this.#documents.read<HeldSeat[]>("seats") ?? [];
    return this.#seats;
  }

  /** The state, for the holder of its key, who is thereby seen. */
  opened(key: string): PlayerState {
    const state = this.#state;
    if (!state?.key || !sameSecret(state.key, key)) return refuseKey();
    return isLastSeenStale(state.seenAt) ? this.commit((draft) => (draft.state.seenAt = Date.now())) : state;
  }

  /** Notes a seat as held, or with no `seat`, as no longer held. */
  setSeat({ id, color }: SeatRef, seat?: HeldSeat): void {
    const isLive = ({ finishedAt }: HeldSeat): boolean => Date.now() - (finishedAt ?? Infinity) < SEAT_LIFE;
    const others = this.seats.filter((held) => (held.id !== id || held.color !== color) && isLive(held));
    this.setSeats(seat ? [...others, seat] : others);
  }

  setSeats(seats: HeldSeat[]): void {
    this.#documents.write("seats", seats);
    this.save();
    this.#seats = seats;
  }

  /** Writes a change. `first` is the state of a player who has none yet. */
  commit(edit: (draft: Draft) => void, first?: PlayerState): PlayerState {
    return this.#apply(first ?? this.#state!, edit, () => this.save());
  }

  /** The same for a change that may be lost without harm. It is written by the next `commit` or `save`. */
  stage(edit: (draft: Draft) => void): void {
    this.#apply(this.#state!, edit, () => undefined);
  }

  save(): void {
    this.#documents.save();
  }

  #apply({ lanes, ...before }: PlayerState, edit: (draft: Draft) => void, write: () => void): PlayerState {
    const outbox = new Outbox(lanes, this.#documents);
    const state = { ...structuredClone(before), lanes: outbox.lanes };
    const draft: Draft = {
      state,
      outbox,
      notifier: new Notifier(state.subscriber, outbox, CHANNEL_PREFIX, BACKLOG),
      mirror() {
        state.owner.revision++;
        outbox.add("mirror", { kind: "mirror" }, { limit: 2 });
        outbox.hurry("mirror", false);
      },
      tellRooms: (changes, which = () => true) => {
        state.owner = { ...state.owner, ...changes, revision: state.owner.revision + 1 };
        // Games in progress are told first.
        const seats = this.seats.filter(which).sort((a, b) => Number(isInProgress(b)) - Number(isInProgress(a)));
        if (seats.length > 0) outbox.add("sweep", { kind: "sweep", seats }, { limit: Infinity });
      },
    };
    this.#documents.atomically(() => {
      edit(draft);
      // A room that forwards too much does no harm, so rooms are told only of a wish for more.
      const hears = hearingOf(state.subscriber.subscriptions);
      const wantsMore = HEARINGS.indexOf(hears) > HEARINGS.indexOf(state.owner.hears);
      if (hears !== state.owner.hears) draft.tellRooms({ hears }, () => wantsMore);
      // Without a backlog the state is as it was, so a notice that goes at once costs no row.
      if (!Object.keys(state.lanes).some(isChannelsOwnLane)) delete state.lastNotices;
      this.#documents.write("state", state);
      write();
    });
    this.#state = state;
    return state;
  }
}
