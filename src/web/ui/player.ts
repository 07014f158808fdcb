import { useEffect, useState } from "preact/hooks";
import type { PlayerView } from "../../api/index.ts";
import { SECOND } from "../../game/limits.ts";
import { describeError } from "../data/errors.ts";
import { identity, keyOf } from "../data/identity.ts";
import { say } from "../data/language.ts";
import { playerView, readPlayer } from "../data/player.ts";
import { usePolling } from "./poll.ts";
import { useStore } from "./store.ts";

const SHORTEST_WAIT = 3 * SECOND;

interface Followed {
  player: PlayerView | undefined;
  /** Why the last reading failed, if it did. */
  error: string;
  reread(): Promise<void>;
}

/** This browser's player, who is read again for as long as the page is in view. */
export function usePlayer(): Followed {
  const key = keyOf(useStore(identity));
  const player = useStore(playerView);
  const [thrown, setThrown] = useState<unknown>();
  const reread = (): Promise<void> => readPlayer().then(() => setThrown(undefined), setThrown);
  useEffect(() => void (key && reread()), [key]);
  usePolling(!!key, reread, SHORTEST_WAIT);
  return { player, error: key && thrown ? describeError(say, thrown) : "", reread };
}
