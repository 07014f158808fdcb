import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { PlayerView } from "../../api/index.ts";
import { NOTIFICATIONS } from "../../text/panels.ts";
import { SITE } from "../../text/site.ts";
import { api } from "../client/api.ts";
import { say } from "../client/language.ts";
import { noteChannels } from "../client/notified.ts";
import { playerKey } from "../client/player.ts";
import { Cards } from "../notifications/cards.tsx";
import { Alert, useAction } from "../ui/action.tsx";
import { Check } from "../ui/controls.tsx";
import { seatAsOwner } from "./channel-owner.ts";
import { isPlayersSeat, PLAYER_NOTIFICATIONS } from "./player-seat.ts";
import type { Session } from "./session.ts";

/** The player's notifications, if this seat is theirs, and then the seat's own. */
export function Notifications({ session }: { session: Session }): JSX.Element | null {
  const { game, seat } = session;
  const action = useAction();
  /** Null if the seat is not this player's. */
  const [player, setPlayer] = useState<PlayerView | null>();

  async function readPlayer(): Promise<void> {
    let view: PlayerView | null = null;
    try {
      if (seat && (await isPlayersSeat(game, seat.color))) view = await api("GET /api/me", { token: playerKey()! });
      if (view) noteChannels(view);
    } finally {
      setPlayer(view);
    }
  }
  useEffect(() => void action.run(readPlayer), [seat?.hasPlayer]);

  async function mute(muted: boolean): Promise<void> {
    const request = { params: { id: game.id }, token: playerKey() ?? "" };
    setPlayer(await api(muted ? "PUT /api/me/muted/{id}" : "DELETE /api/me/muted/{id}", request));
  }

  if (!seat) return null;
  if (player === undefined) return <p>{say(SITE.loading)}</p>;
  const isMuted = !!player?.muted.includes(game.id);
  return (
    <>
      {player && (
        <>
          <a class="button primary" href={PLAYER_NOTIFICATIONS}>
            {say(NOTIFICATIONS.everyGame)}
          </a>
          <Check label={NOTIFICATIONS.mute} checked={isMuted} onChange={(muted) => action.run(() => mute(muted))} />
          {isMuted && (seat.webhook || seat.email || seat.push) && <small>{say(NOTIFICATIONS.muteSpares)}</small>}
          <h3>{say(NOTIFICATIONS.thisGame)}</h3>
        </>
      )}
      <Alert text={action.error} />
      <Cards owner={seatAsOwner(session, seat)} />
    </>
  );
}
