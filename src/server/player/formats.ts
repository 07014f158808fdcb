// Brings what earlier releases stored of a player up to date.

import * as z from "zod";
import { COLORS } from "../../engine/index.ts";
import { upgradeContent, upgradeSendTask } from "../channels/formats.ts";
import type { Subscriber } from "../channels/subscriber.ts";
import type { Contents, ObjectFormat, OldTask } from "../objects/saved.ts";
import type { NewGame, SeatId } from "../objects/shapes.ts";
import type { Avoided } from "../people.ts";
import type { ChallengeGame, PlayerState, PlayerTask, StoredChallenge, Transfer } from "./state.ts";

type Challenge3 = Omit<StoredChallenge, "games"> & { places: (ChallengeGame & { retry?: string })[] };

type Bequest = Pick<Transfer, "player" | "formerIds" | "avoided"> & { challenges: Challenge3[]; mutedGames: string[] };

type State3 = Omit<PlayerState, "challenges" | "subscriber" | "replaced"> & {
  challenges: Challenge3[];
  subscriber: Subscriber & { mutedGames?: string[] };
  replaced?: { retry: string; at: number; ended: string[] };
  bequests?: { list: Bequest[]; until: number };
  receiving?: unknown;
  unreached?: SeatId[];
  lastNotices?: Record<string, string>;
};

type State2 = State3 & { muted: string[]; blocked: Avoided[] };

function fromFormat2({ muted, blocked, owner, subscriber, ...rest }: State2): State3 {
  const avoided = blocked.map((entry) => ({ ...entry, blocked: true }));
  const upToDate = avoided.length > 0 ? { ...owner, avoided, revision: owner.revision + 1 } : owner;
  return { ...rest, owner: upToDate, subscriber: { ...subscriber, mutedGames: muted } };
}

const upgradeChallenge = ({ places, ...rest }: Challenge3): StoredChallenge => ({
  ...rest,
  games: places.map(({ retry, ...game }) => ({ ...game, request: retry ? { key: retry } : undefined })),
});

const transferOf = ({ challenges, mutedGames, ...person }: Bequest): Transfer => ({
  ...person,
  name: "",
  vacationUntil: 0,
  challenges: challenges.map(upgradeChallenge),
  silencedGames: mutedGames,
});

function fromFormat3(stored: State3, seats: SeatId[] | undefined): PlayerState {
  const { challenges, subscriber, replaced, bequests, receiving: _, unreached, lastNotices, ...rest } = stored;
  const { mutedGames, ...channels } = subscriber;
  // Format 2 named a short pause by its game alone, and format 3 kept those as they were.
  const shortPauses = Object.entries(rest.shortPauses).map(([name, until]) => {
    const color = seats?.find(({ id }) => id === name)?.color ?? COLORS[0];
    return [name.includes(" ") ? name : `${name} ${color}`, until];
  });
  return {
    ...rest,
    challenges: challenges.map(upgradeChallenge),
    subscriber: { ...channels, silencedGames: mutedGames },
    shortPauses: Object.fromEntries(shortPauses),
    replaced: replaced && { request: replaced.retry, at: replaced.at, ended: replaced.ended },
    transfers: bequests && { list: bequests.list.map(transferOf), until: bequests.until },
    unsynced: unreached,
    lastReceived: lastNotices,
    // A visit to the list was noted in D1 alone, which no longer has it.
    seenAt: rest.seenAt && Date.now(),
  };
}

/** A game that a challenge was about to begin. Format 2 named its source only as `challenge`. */
type OldGame = NewGame & { challenge?: { id: string; player: string } };

type EarlierTask = { kind: string; seats?: SeatId[]; game?: OldGame; opening?: OldGame };

const KINDS_TODAY: Record<string, PlayerTask["kind"]> = {
  mirror: "index",
  absence: "checkAbsence",
  sweep: "syncRooms",
  challenge: "indexChallenge",
  open: "startGame",
  openRoom: "startGame",
  retryRooms: "syncRooms",
  syncHistory: "syncTournaments",
  handOver: "retire",
};

function upgradeTask(old: OldTask<EarlierTask>): PlayerTask {
  const { task, format } = old;
  const kind = KINDS_TODAY[task.kind] ?? task.kind;
  if (kind === "syncRooms" || kind === "retire") return { kind };
  if (kind !== "startGame") return upgradeSendTask(old) ?? ({ ...upgradeContent(task, format), kind } as PlayerTask);
  const { challenge, ...game } = task.game ?? task.opening!;
  return {
    kind,
    game: { source: challenge && { kind: "challenge", id: challenge.id, object: challenge.player }, ...game },
  };
}

function upgrade(
  stored: State2,
  oldTasks: OldTask<EarlierTask>[],
  from: number,
  seats: SeatId[] | undefined,
): Contents<PlayerState, PlayerTask> {
  const state = fromFormat3(from === 2 ? fromFormat2(stored) : stored, seats);
  const tasks = oldTasks.map((old) => ({ ...old, task: upgradeTask(old) }));
  // One task both retired a player and told their tournaments.
  const retiring = tasks.find(({ task }) => task.kind === "retire");
  if (retiring) tasks.push({ ...retiring, task: { kind: "syncTournaments" } });
  // Each sweep had a task with its own list of seats. One sweep now takes them all.
  const sweeps = tasks.filter(({ task }) => task.kind === "syncRooms");
  const toSweep = oldTasks.flatMap(({ task }) => (["sweep", "syncRooms"].includes(task.kind) ? task.seats! : []));
  const unsynced = new Map([...(state.unsynced ?? []), ...toSweep].map(({ id, color }) => [id + color, { id, color }]));
  return {
    state: { ...state, unsynced: unsynced.size > 0 ? [...unsynced.values()] : undefined },
    tasks: tasks.filter((task) => !sweeps.includes(task) || task === sweeps[0]),
  };
}

export const PLAYER_FORMAT: ObjectFormat<PlayerState, PlayerTask> = {
  essentials: z.object({
    owner: z.object({ player: z.string(), revision: z.number(), seed: z.string() }),
    key: z.string().nullable(),
    subscriber: z.object({ subscriptions: z.object({}) }),
    shortPauses: z.object({}),
    challenges: z.array(z.object({ id: z.string() })),
  }),
  upgrade: (state, tasks, from, rowOf) => {
    const row = rowOf("seats");
    return upgrade(state, tasks, from, row && JSON.parse(row.json));
  },
};
