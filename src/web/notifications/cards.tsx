// The cards of all the channels, for a seat or for a player.

import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { PlayerView, PushView } from "../../api/index.ts";
import { SECOND } from "../../game/limits.ts";
import { say } from "../data/language.ts";
import { readPlayer } from "../data/player.ts";
import { EmailCard } from "./email-card.tsx";
import { thisDevice, wasListed } from "./push.ts";
import { PushCard } from "./push-card.tsx";
import type { Subscriber } from "./subscriber.ts";
import { playerAsSubscriber } from "./subscriber.ts";
import { WebhookCard } from "./webhook-card.tsx";

export const Cards = ({ subscriber }: { subscriber: Subscriber }): JSX.Element => (
  <div class="settings-list">
    <PushCard subscriber={subscriber} />
    {subscriber.channels.canEmail && <EmailCard subscriber={subscriber} />}
    <WebhookCard subscriber={subscriber} />
  </div>
);

/** A player has no socket, so after a test the page asks how it went. Together these outlast one attempt. */
const WAITS_AFTER_TEST = [1, 3, 8].map((seconds) => seconds * SECOND);

/** The cards for the channels that serve all of a player's games. */
export function PlayerNotifications({ player }: { player: PlayerView }): JSX.Element {
  // The two change together, or this device would show for a moment as one of the others.
  const [here, setHere] = useState<{ player: PlayerView; device: PushView | undefined }>();
  const [waits, setWaits] = useState<number[]>([]);
  const hasReread = useRef(false);
  const refresh = (): unknown => readPlayer().catch(() => undefined);

  useEffect(() => {
    const stopper = new AbortController();
    const { signal } = stopper;
    async function look(): Promise<void> {
      const device = await thisDevice(player);
      if (!device && !hasReread.current && (await wasListed(player))) {
        hasReread.current = true;
        await refresh();
      }
      if (!signal.aborted) setHere({ player, device });
    }
    void look();
    document.addEventListener("visibilitychange", () => document.hidden || refresh(), { signal });
    return () => stopper.abort();
  }, [player]);

  useEffect(() => {
    if (waits.length === 0) return;
    const timer = setTimeout(() => {
      void refresh();
      setWaits(waits.slice(1));
    }, waits[0]);
    return () => clearTimeout(timer);
  }, [waits]);

  if (!here) return <p>{say("site.loading")}</p>;
  return <Cards subscriber={playerAsSubscriber(here.player, here.device, () => setWaits([...WAITS_AFTER_TEST]))} />;
}
