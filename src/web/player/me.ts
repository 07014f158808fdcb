import { useEffect, useState } from "preact/hooks";
import type { PlayerView } from "../../api/player.ts";
import { SECOND } from "../../game/limits.ts";
import { api, hasCode, unlessDone } from "../client/api.ts";
import { playerShows } from "../client/lost-answer.ts";
import { noteChannels } from "../client/notified.ts";
import { dropKey } from "../client/player.ts";
import { save } from "../client/storage.ts";
import { type Action, useAction } from "../ui/action.tsx";

export interface Me {
  key: string;
  player: PlayerView;
  /** Makes a request with the key, and shows the player that comes back. */
  change(send: (asPlayer: { token: string }) => Promise<PlayerView>): Promise<void>;
  refresh(): Promise<void>;
}

const WHILE_PENDING = 5 * SECOND;

/** The player of a key that stays the same. `reading` has the error if they could not be read. */
export function useMe(key: string): { me?: Me; reading: Action; refresh(): Promise<void> } {
  const [player, setPlayer] = useState<PlayerView>();
  const reading = useAction();
  async function show(send: Parameters<Me["change"]>[0]): Promise<PlayerView> {
    try {
      const changed = await send({ token: key });
      save("name", changed.name);
      noteChannels(changed);
      setPlayer(changed);
      return changed;
    } catch (error) {
      if (hasCode(error, "unauthorized")) dropKey(key);
      throw error;
    }
  }
  const read = (): Promise<PlayerView> => show((asPlayer) => api("GET /api/me", asPlayer));
  async function refresh(): Promise<void> {
    await read();
  }
  const change: Me["change"] = async (send) => {
    await show(send).catch((error) => unlessDone(error, async (sent) => playerShows(sent, await read())));
  };
  useEffect(() => {
    if (player && !player.pending) return;
    const timer = setTimeout(() => reading.run(refresh), player ? WHILE_PENDING : 0);
    return () => clearTimeout(timer);
  }, [player]);
  return { me: player && { key, player, change, refresh }, reading, refresh };
}
