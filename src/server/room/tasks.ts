import { type Color, opponent } from "../../engine/index.ts";
import { announceRematch } from "../../game/offers.ts";
import { rematchOf } from "../../game/seats.ts";
import { Step } from "../../game/step.ts";
import { inherit, type Subscriptions } from "../channels/list.ts";
import { addRoom } from "../db/backup.ts";
import { saveGame } from "../db/games.ts";
import type { Env } from "../env.ts";
import type { Opening } from "../opening.ts";
import { saveListing } from "./listing.ts";
import { following } from "./ownership.ts";
import type { RoomState, Task } from "./state.ts";
import type { Change, RoomStore } from "./store.ts";

/** A rematch also brings each seat's channels, and keeps a muted opponent muted. */
export type RoomOpening = Opening & Pick<RoomState, "muting"> & { subscriptions?: Record<Color, Subscriptions> };

function rematchOpening({ match, subscribers, owners, muting, origin }: RoomState): RoomOpening {
  const subscriptions = {
    white: inherit(subscribers.black.subscriptions),
    black: inherit(subscribers.white.subscriptions),
  };
  return {
    ...rematchOf(match),
    origin,
    subscriptions,
    muting: { white: muting?.black, black: muting?.white },
    owners: { white: owners.black, black: owners.white },
  };
}

/** What a task that is done changes in the room, as that stands by then. */
type Sequel = ((state: RoomState) => Change | undefined) | undefined;

/** Each task is harmless to repeat. */
export async function runTask(env: Env, store: RoomStore, task: Task, key: string): Promise<Sequel> {
  const state = store.state!;
  const { id, rematch, previous, finishedAt } = state.match;
  switch (task.kind) {
    case "archive":
      await saveGame(env.DB, store.game);
      return undefined;
    case "enrol":
      await addRoom(env.DB, id);
      return undefined;
    case "index":
      await saveListing(env.DB, state, store.game);
      return () => ({ edit: (draft) => draft.listed(state.listing!.revision) });
    case "rematch":
      await env.ROOMS.getByName(rematch!.id).open(rematchOpening(state));
      return ({ match }) => {
        const step = new Step(match, Date.now());
        announceRematch(step);
        return { step };
      };
    case "tokenReplaced":
      await env.ROOMS.getByName(previous!).forgetRematchToken(opponent(task.color));
      return undefined;
    case "report": {
      const { color, player } = task;
      const held = state.owners[color]?.player === player;
      const owner = await env.PLAYERS.getByName(player).report({ id, color, finishedAt }, held);
      return (now) => following(now, color, player, owner, Date.now());
    }
    case "freePlace":
      await env.PLAYERS.getByName(state.challenge!.player).freePlace(state.challenge!.id, id, task.late);
      return undefined;
    case "forward": {
      const { color, player, notice, covered } = task;
      if (state.owners[color]?.player !== player) return undefined;
      await env.PLAYERS.getByName(player).notify(notice, store.seatContext(color), { key, covered });
      return undefined;
    }
  }
}
