import type { JSX } from "preact";
import { opponent } from "../../../engine/index.ts";
import { api } from "../../data/api.ts";
import { say } from "../../data/language.ts";
import { readListedSeat } from "../../data/read-games.ts";
import type { Session } from "../../data/session.ts";
import { type AvoidingChange, changeOpponent, MuteAndBlock } from "../../people/avoid.tsx";
import { Alert, useAction } from "../../ui/action.tsx";
import { Button, Check } from "../../ui/controls.tsx";
import { useLoading } from "../../ui/loading.tsx";

/** An opponent who has a player is muted or blocked as a person. Any other can only be muted in this game. */
export function Moderation({ session: { game, me, seat, changeSeat, refresh } }: { session: Session }): JSX.Element {
  const action = useAction();
  const { value, failure } = useLoading(async () => ({
    id: me?.byKey ? (await readListedSeat(game.id, me.color))?.opponent?.id : undefined,
  }));
  const muteHere = (on: boolean): Promise<void> =>
    changeSeat((asSeat) => api(`${on ? "PUT" : "DELETE"} /api/games/{id}/seat/mute`, asSeat));
  async function change(id: string, wanted: AvoidingChange): Promise<void> {
    await changeOpponent(id, wanted);
    await (wanted.muted === false ? muteHere(false) : refresh());
  }
  const { id } = value ?? {};
  const muted = !!seat?.opponentMuted;
  const name = (me && game.players[opponent(me.color)]?.name) ?? "";
  const hideName = (): Promise<void> => changeSeat((asSeat) => api("PUT /api/games/{id}/seat/mute/name", asSeat));
  return (
    <div class="card">
      {!value && (failure ?? <p>{say("site.loading")}</p>)}
      {id && (
        <MuteAndBlock
          name={name}
          muted={muted}
          blocked={!!seat?.opponentBlocked}
          onChange={(wanted) => action.run(() => change(id, wanted))}
        />
      )}
      {value && !id && (
        <div class="field">
          <Check label={say("moderation.mute")} checked={muted} onChange={(on) => action.run(() => muteHere(on))} />
          <small>{say("moderation.muteHere")}</small>
          {muted && name && <Button label={say("moderation.hideName")} onClick={() => action.run(hideName)} />}
        </div>
      )}
      <Alert text={action.error} />
    </div>
  );
}
