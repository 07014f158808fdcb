import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { PlayerView, PushView } from "../../api/index.ts";
import { say } from "../data/language.ts";
import { readPlayer } from "../data/player.ts";
import { EmailCard } from "./email-card.tsx";
import { thisDevice, wasListed } from "./push.ts";
import { PushCard } from "./push-card.tsx";
import { playerAsSubscriber } from "./subscriber.ts";
import { WebhookCard } from "./webhook-card.tsx";

/** The cards for the channels that serve all of a player's games. */
export function PlayerNotifications({ player, game }: { player: PlayerView; game?: string }): JSX.Element {
  // The two change together, or this device would show for a moment as one of the others.
  const [here, setHere] = useState<{ player: PlayerView; device: PushView | undefined }>();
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
    return () => stopper.abort();
  }, [player]);

  if (!here) return <p>{say("site.loading")}</p>;
  const subscriber = playerAsSubscriber(here.player, here.device);
  return (
    <div class="settings-list">
      <PushCard subscriber={subscriber} />
      {player.canEmail && <EmailCard subscriber={subscriber} game={game} isOffered={!!game && !player.notified} />}
      <WebhookCard subscriber={subscriber} />
    </div>
  );
}
