import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { api } from "../../data/api.ts";
import { isPlayersSeat } from "../../data/find-seat.ts";
import { say } from "../../data/language.ts";
import { changePlayer, playerView, readPlayer } from "../../data/player.ts";
import type { Session } from "../../data/session.ts";
import { Cards, PlayerNotifications } from "../../notifications/cards.tsx";
import { seatAsSubscriber } from "../../notifications/subscriber.ts";
import { Alert, useAction } from "../../ui/action.tsx";
import { Check } from "../../ui/controls.tsx";
import { useStore } from "../../ui/store.ts";

/** The player's notifications, if this seat is theirs, and then the seat's own. */
export function Notifications({ session }: { session: Session }): JSX.Element | null {
  const { game, seat } = session;
  const action = useAction();
  const [isPlayers, setIsPlayers] = useState<boolean>();
  const hasOwn = !!(seat?.webhook || seat?.email || seat?.push);
  const [hadOwn] = useState(hasOwn);
  const shown = useStore(playerView);
  const player = isPlayers ? shown : undefined;

  async function read(): Promise<void> {
    let isOwn = false;
    try {
      isOwn = !!seat && (await isPlayersSeat(game, seat.color));
      if (isOwn) await readPlayer();
    } finally {
      setIsPlayers(isOwn);
    }
  }
  useEffect(() => void action.run(read), [seat?.hasPlayer]);

  const mute = (muted: boolean): Promise<void> =>
    changePlayer((asPlayer) =>
      api(`${muted ? "PUT" : "DELETE"} /api/me/muted/{id}`, { ...asPlayer, params: { id: game.id } }),
    );

  if (!seat) return null;
  if (isPlayers === undefined) return <p>{say("site.loading")}</p>;
  const isMuted = !!player?.muted.includes(game.id);
  const own = <Cards subscriber={seatAsSubscriber(session, seat)} />;
  return (
    <>
      <Alert text={action.error} />
      {player ? (
        <>
          <small>{say("playerChannels.scope")}</small>
          <PlayerNotifications player={player} />
          <Check
            label={say("gameChannels.mute")}
            checked={isMuted}
            onChange={(muted) => action.run(() => mute(muted))}
          />
          {isMuted && hasOwn && <small>{say("gameChannels.muteSpares")}</small>}
          <details open={hadOwn}>
            <summary>{say("gameChannels.thisGame")}</summary>
            {own}
          </details>
        </>
      ) : (
        own
      )}
    </>
  );
}
