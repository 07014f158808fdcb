import { useEffect } from "preact/hooks";
import type { PlayerView } from "../../api/index.ts";
import { SECOND } from "../../game/limits.ts";
import { identity, keyOf } from "../data/identity.ts";
import { playerView, readPlayer } from "../data/player.ts";
import type { Action } from "./action.tsx";
import { useAction } from "./action.tsx";
import { useStore } from "./store.ts";

const WHILE_PENDING = 5 * SECOND;

/** Reads this browser's player, and again while a change is still on its way to their games. */
export function usePlayer(): { player: PlayerView | undefined; reading: Action } {
  const key = keyOf(useStore(identity));
  const player = useStore(playerView);
  const reading = useAction(key);
  useEffect(() => {
    if (!key || (player && !player.pending)) return;
    const timer = setTimeout(() => reading.run(readPlayer), player ? WHILE_PENDING : 0);
    return () => clearTimeout(timer);
  }, [key, player]);
  return { player, reading };
}
