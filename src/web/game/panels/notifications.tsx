import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { isPlayersSeat } from "../../data/find-seat.ts";
import { say } from "../../data/language.ts";
import { playerView, readPlayer } from "../../data/player.ts";
import type { Session } from "../../data/session.ts";
import { Cards, PlayerNotifications } from "../../notifications/cards.tsx";
import { restartMail, setMuted } from "../../notifications/quiet-games.tsx";
import { seatAsSubscriber } from "../../notifications/subscriber.ts";
import { Alert, useAction } from "../../ui/action.tsx";
import { Button, Check } from "../../ui/controls.tsx";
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

  if (!seat) return null;
  if (isPlayers === undefined) return <p>{say("site.loading")}</p>;
  const isMuted = !!player?.muted.includes(game.id);
  const own = <Cards subscriber={seatAsSubscriber(session, seat)} />;
  return (
    <>
      <Alert text={action.error} />
      {player ? (
        <>
          {player.email?.stopped?.includes(game.id) && (
            <div class="row wrap spread">
              <p>{say("quiet.stopped")}</p>
              <Button label={say("quiet.restart")} primary onClick={() => action.run(() => restartMail(game.id))} />
            </div>
          )}
          <small>{say("playerChannels.scope")}</small>
          <PlayerNotifications player={player} />
          <Check
            label={say("gameChannels.mute")}
            checked={isMuted}
            onChange={(muted) => action.run(() => setMuted(game.id, muted))}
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
