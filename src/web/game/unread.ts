import { useEffect } from "preact/hooks";
import type { SeatView } from "../../api/index.ts";
import { useStored } from "../ui/stored.ts";
import type { Session } from "./session.ts";

/** The opponent's messages since this device last had the chat open. */
export function useUnread({ game, seat }: Session, reading: boolean): SeatView["messages"] {
  const [readUntil = "", change] = useStored(`read.${game.id}`);
  const messages = seat?.messages ?? [];
  const newest = messages.at(-1)?.at;
  useEffect(() => {
    if (reading && newest) change(() => newest);
  }, [reading, newest]);
  return reading ? [] : messages.filter(({ by, at }) => by !== seat?.color && at > readUntil);
}
