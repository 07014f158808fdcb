import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { MANNERS } from "../../text/manners.ts";
import { api } from "../client/api.ts";
import { say } from "../client/language.ts";
import { playerKey } from "../client/player.ts";
import { Alert, useAction } from "../ui/action.tsx";
import { Contact } from "../ui/contact.tsx";
import { Button, Check } from "../ui/controls.tsx";
import type { PanelProps } from "./panel-props.ts";

export function Manners({ session: { game, seat, changeSeat } }: PanelProps): JSX.Element {
  const action = useAction();
  const [blocked, setBlocked] = useState(false);
  const key = playerKey();
  const mute = (on: boolean): Promise<void> =>
    changeSeat((asSeat) => api(`${on ? "PUT" : "DELETE"} /api/games/{id}/seat/mute`, asSeat));
  async function block(token: string): Promise<void> {
    await api("PUT /api/me/blocked/{id}", { params: { id: game.id }, token });
    setBlocked(true);
  }
  return (
    <div class="card">
      <div class="field">
        <Check label={MANNERS.mute} checked={!!seat?.opponentMuted} onChange={(on) => action.run(() => mute(on))} />
        <small>{say(MANNERS.muteWhy)}</small>
      </div>
      {key && seat?.hasPlayer && (
        <div class="field">
          <Button label={MANNERS.block} disabled={blocked} onClick={() => action.run(() => block(key))} />
          <small role="status">{say(blocked ? MANNERS.isBlocked : MANNERS.blockWhy)}</small>
        </div>
      )}
      <Alert text={action.error} />
      <h3>{say(MANNERS.report)}</h3>
      <Contact />
    </div>
  );
}
