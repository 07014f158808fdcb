import { type Color, opponent } from "../../engine/index.ts";
import type { Match } from "../../game/match.ts";
import { announceRematch } from "../../game/offers.ts";
import { type Pairing, rematchOf } from "../../game/seats.ts";
import { Step } from "../../game/step.ts";
import type { Game } from "../../game/view.ts";
import { inherit, type Subscriptions } from "../channels/list.ts";
import { saveGame } from "../db/games.ts";
import type { Env } from "../env.ts";
import type { RoomState, Task } from "./state.ts";

/** All that a room needs to begin a game with both seats filled. */
export interface Opening extends Pairing {
  origin: string;
  subscriptions?: Record<Color, Subscriptions>;
}

function rematchOpening({ match, subscribers, origin }: RoomState): Opening {
  const subscriptions = {
    white: inherit(subscribers.black.subscriptions),
    black: inherit(subscribers.white.subscriptions),
  };
  return { ...rematchOf(match), origin, subscriptions };
}

/** Each task is harmless to repeat. */
export async function runTask(env: Env, task: Task, state: RoomState, game: Game): Promise<void> {
  const { rematch, previous } = state.match;
  switch (task.kind) {
    case "archive":
      return saveGame(env.DB, game);
    case "rematch":
      return env.ROOMS.getByName(rematch!.id).open(rematchOpening(state));
    case "tokenReplaced":
      return env.ROOMS.getByName(previous!).forgetRematchToken(opponent(task.color));
  }
}

/** What a task that is done changes in the game. */
export function stepAfter(task: Task, match: Match): Step | undefined {
  if (task.kind !== "rematch") return undefined;
  const step = new Step(match, Date.now());
  announceRematch(step);
  return step;
}
