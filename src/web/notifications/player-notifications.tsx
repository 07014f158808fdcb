import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { SECOND } from "../../game/limits.ts";
import { PLAYER_CARDS } from "../../text/card.ts";
import { SITE } from "../../text/site.ts";
import { say } from "../client/language.ts";
import type { Me } from "../player/me.ts";
import { Cards } from "./cards.tsx";
import { type PlayerHere, playerAsOwner } from "./player-owner.ts";
import { thisDevice, wasListed } from "./player-push.ts";

/** A player has no socket, so after a test the page asks how it went. Together these outlast one attempt. */
const WAITS_AFTER_TEST = [1, 3, 8].map((seconds) => seconds * SECOND);

/** The cards for the channels that serve all of a player's games. */
export function PlayerNotifications({ me }: { me: Me }): JSX.Element {
  const { player } = me;
  const [here, setHere] = useState<PlayerHere>();
  const [waits, setWaits] = useState<number[]>([]);
  const hasReread = useRef(false);
  const refresh = (): unknown => me.refresh().catch(() => undefined);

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

  return (
    <>
      <h2>{say(PLAYER_CARDS.title)}</h2>
      <p>{say(PLAYER_CARDS.scope)}</p>
      {here ? (
        <Cards owner={playerAsOwner(me, here, () => setWaits([...WAITS_AFTER_TEST]))} />
      ) : (
        <p>{say(SITE.loading)}</p>
      )}
    </>
  );
}
