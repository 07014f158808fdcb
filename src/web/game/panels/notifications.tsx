import type { JSX } from "preact";
import { say } from "../../data/language.ts";
import type { Session } from "../../data/session.ts";
import { PlayerNotifications } from "../../notifications/cards.tsx";
import { restartMail, setSilenced } from "../../notifications/quiet-games.tsx";
import { Alert, useAction } from "../../ui/action.tsx";
import { Button, Check } from "../../ui/controls.tsx";
import { LoadFailure } from "../../ui/loading.tsx";
import { usePlayer } from "../../ui/player.ts";
import { SeatChannels } from "../notify-prompt.tsx";
import { WhoseSeat } from "../whose-seat.tsx";

function OfPlayer({ id }: { id: string }): JSX.Element {
  const action = useAction();
  const { player, error, reread } = usePlayer();
  if (error && !player) return <LoadFailure text={error} retry={reread} />;
  if (!player) return <p>{say("site.loading")}</p>;
  return (
    <>
      <Alert text={action.error || error} />
      {player.email?.stopped?.includes(id) && (
        <div class="row wrap spread">
          <p>{say("quiet.stopped")}</p>
          <Button label={say("quiet.restart")} primary onClick={() => action.run(() => restartMail(id))} />
        </div>
      )}
      <small>{say("playerChannels.scope")}</small>
      <PlayerNotifications player={player} game={id} />
      <Check
        label={say("gameChannels.mute")}
        checked={player.muted.includes(id)}
        onChange={(muted) => action.run(() => setSilenced(id, muted))}
      />
    </>
  );
}

/** The player's notifications. A link to one game cannot change them, so its holder is shown the way to them. */
export function Notifications({ session }: { session: Session }): JSX.Element {
  return (
    <>
      {session.me?.byKey ? (
        <OfPlayer id={session.game.id} />
      ) : (
        <>
          <p>{say("gameChannels.needPlayer")}</p>
          <WhoseSeat session={session} />
        </>
      )}
      <SeatChannels session={session} />
    </>
  );
}
