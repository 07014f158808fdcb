// How a player ends: they are deleted, or merged into a successor who inherits all that was theirs.

import { DAY, SECOND } from "../../game/limits.ts";
import type { Owner } from "../objects/shapes.ts";
import { isPerson } from "../people.ts";
import { refuse } from "../problem.ts";
import { setAvoided } from "./avoiding.ts";
import { inheritChallenges } from "./challenges.ts";
import type { Bequest, PlayerState, PlayerTransaction } from "./state.ts";
import { notifierOf, reindexPlayer, SEATS, tellRooms } from "./state.ts";

/** A merge whose request has died holds its successor for no longer than this. */
const MERGE_LEASE = 30 * SECOND;

/** A backup that began before the merge may have the successor without the bequests, so they are kept a while. */
const BEQUEST_LIFE = DAY;

const MAX_FORMER_IDS = 50;

const mergesUnderWay = ({ receiving = {} }: PlayerState): [string, number][] =>
  Object.entries(receiving).filter(([, until]) => until > Date.now());

/** Notes that a merge into this player has begun, or is over. */
export function noteMerge({ state }: PlayerTransaction, merge: string, isUnderWay: boolean): void {
  const others = mergesUnderWay(state).filter(([other]) => other !== merge);
  const all = isUnderWay ? [...others, [merge, Date.now() + MERGE_LEASE]] : others;
  state.receiving = all.length > 0 ? Object.fromEntries(all) : undefined;
}

/** Queues the clearing of an ended player's rows in D1, and the delivery of their bequests. */
export function handOver({ outbox }: PlayerTransaction, via: string[] = []): void {
  outbox.add({ kind: "handOver", via });
  outbox.hurry("handOver");
}

export function endPlayer(tx: PlayerTransaction, successor: Owner | undefined): void {
  const { state } = tx;
  // Of merges that form a ring, the first to end a player would meet this, so someone always lives.
  if (successor && mergesUnderWay(state).length > 0) refuse("unavailable");
  const { owner, challenges, subscriber } = state;
  const { player, formerIds = [], avoided = [] } = owner;
  const bequest = { player, formerIds, avoided, challenges, mutedGames: subscriber.mutedGames ?? [] };
  notifierOf(tx).removeAll();
  Object.assign(state, {
    key: null,
    successor,
    bequests: successor && { list: [bequest], until: Date.now() + BEQUEST_LIFE },
    name: "",
    challenges: [],
    shortPauses: {},
    ...{ replaced: undefined, seenAt: undefined, lastFind: undefined, receiving: undefined },
  } satisfies Partial<PlayerState>);
  subscriber.mutedGames = undefined;
  tellRooms(tx, { formerIds: undefined, avoided: undefined });
  tx.documents.remove(SEATS);
  handOver(tx);
}

export function forgetBequests({ state }: PlayerTransaction): void {
  state.bequests!.list = [];
}

function inheritOne(tx: PlayerTransaction, bequest: Bequest): void {
  const { state } = tx;
  const { player, formerIds, avoided, challenges, mutedGames } = bequest;
  if (isPerson(state.owner, player)) return;
  tellRooms(tx, { formerIds: [...(state.owner.formerIds ?? []), ...formerIds, player].slice(-MAX_FORMER_IDS) });
  setAvoided(tx, [...avoided, ...(state.owner.avoided ?? [])]);
  state.subscriber.mutedGames = [...new Set([...(state.subscriber.mutedGames ?? []), ...mutedGames])];
  inheritChallenges(tx, challenges);
  reindexPlayer(tx);
}

/** Takes what merged players left, once. A player who has ended meanwhile passes it on. `via` is the way that it came. */
export function inherit(tx: PlayerTransaction, bequests: Bequest[], via: string[]): void {
  const { state } = tx;
  if (state.key) {
    for (const bequest of bequests) inheritOne(tx, bequest);
    return;
  }
  if (via.includes(state.owner.player)) return;
  const list = [...new Map([...(state.bequests?.list ?? []), ...bequests].map((one) => [one.player, one])).values()];
  if (state.successor && list.length > 0) state.bequests = { list, until: Date.now() + BEQUEST_LIFE };
  handOver(tx, via);
}
