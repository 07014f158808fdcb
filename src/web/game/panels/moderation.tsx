import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { api } from "../../data/api.ts";
import { identity, keyOf } from "../../data/identity.ts";
import { say } from "../../data/language.ts";
import { changePlayer } from "../../data/player.ts";
import type { Session } from "../../data/session.ts";
import { Alert, useAction } from "../../ui/action.tsx";
import { Contact } from "../../ui/contact.tsx";
import { Button, Check } from "../../ui/controls.tsx";
import { useStore } from "../../ui/store.ts";

export function Moderation({ session: { game, seat, changeSeat } }: { session: Session }): JSX.Element {
  const action = useAction();
  const [blocked, setBlocked] = useState(false);
  const key = keyOf(useStore(identity));
  const mute = (on: boolean): Promise<void> =>
    changeSeat((asSeat) => api(`${on ? "PUT" : "DELETE"} /api/games/{id}/seat/mute`, asSeat));
  async function block(): Promise<void> {
    await changePlayer((asPlayer) => api("PUT /api/me/blocked/{id}", { ...asPlayer, params: { id: game.id } }));
    setBlocked(true);
  }
  return (
    <div class="card">
      <div class="field">
        <Check
          label={say("moderation.mute")}
          checked={!!seat?.opponentMuted}
          onChange={(on) => action.run(() => mute(on))}
        />
        <small>{say("moderation.muteWhy")}</small>
      </div>
      {key && seat?.hasPlayer && (
        <div class="field">
          <Button label={say("moderation.block")} disabled={blocked} onClick={() => action.run(block)} />
          <small role="status">{say(blocked ? "moderation.isBlocked" : "moderation.blockWhy")}</small>
        </div>
      )}
      <Alert text={action.error} />
      <h3>{say("moderation.report")}</h3>
      <Contact />
    </div>
  );
}
