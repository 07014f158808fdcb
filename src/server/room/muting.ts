// A muted message is stored and shown to its sender as usual, so that they cannot tell.
import type { Message } from "../../api/index.ts";
import type { Color } from "../../engine/index.ts";
import type { GameEvent } from "../../game/step.ts";
import type { RoomState } from "./state.ts";

export const isMutedFor = ({ muting }: RoomState, color: Color, { by }: Pick<Message, "by">): boolean =>
  by !== color && !!muting?.[color];

/** What a seat's channels may hear of an event. */
export function eventFor(state: RoomState, color: Color, event: GameEvent): GameEvent | undefined {
  if (!("message" in event) || !isMutedFor(state, color, event)) return event;
  return event.type === "game.moved" ? { ...event, message: undefined } : undefined;
}
