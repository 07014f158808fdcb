// The player's name, their link for other devices, and those whom they have blocked.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { PlayerView } from "../../api/index.ts";
import { MAX_NAME_LENGTH } from "../../game/limits.ts";
import { api } from "../data/api.ts";
import { say } from "../data/language.ts";
import { changePlayer } from "../data/player.ts";
import { QrCode } from "../share/qr.tsx";
import { Alert, useAction } from "../ui/action.tsx";
import { toFragment } from "../ui/address.ts";
import { Button, Copyable, Field, Setting } from "../ui/controls.tsx";

export function Name({ player }: { player: PlayerView }): JSX.Element {
  const action = useAction();
  const [saved, setSaved] = useState(false);
  async function rename(fields: FormData): Promise<void> {
    await changePlayer((asPlayer) => api("PATCH /api/me", { ...asPlayer, body: { name: String(fields.get("name")) } }));
    setSaved(true);
  }
  return (
    <Setting title={say("site.requiredName")} state={player.name}>
      <form class="row" onSubmit={action.submit(rename)} onInput={() => setSaved(false)}>
        <Field label={say("site.name")}>
          <input name="name" maxLength={MAX_NAME_LENGTH} autocomplete="nickname" defaultValue={player.name} />
        </Field>
        <Button label={say("settings.save")} />
      </form>
      {saved && <p role="status">{say("settings.renamed")}</p>}
      <Alert text={action.error} />
    </Setting>
  );
}

/** The link is hidden until asked for, since a glance at the screen is enough to take it. */
export function Devices({ playerKey }: { playerKey: string }): JSX.Element {
  const [shown, setShown] = useState(false);
  const link = `${location.origin}/me${toFragment({ key: playerKey })}`;
  return (
    <Setting title={say("devices.title")}>
      <p>{say("devices.why")}</p>
      {shown ? (
        <>
          <p>{say("devices.how")}</p>
          <QrCode text={link} label={say("devices.code")} />
          <Copyable label={say("devices.link")} text={link} />
        </>
      ) : (
        <Button label={say("devices.show")} primary onClick={() => setShown(true)} />
      )}
    </Setting>
  );
}

export function Blocked({ player }: { player: PlayerView }): JSX.Element | null {
  const action = useAction();
  const unblock = (id: string): Promise<void> =>
    changePlayer((asPlayer) => api("DELETE /api/me/blocked/{id}", { ...asPlayer, params: { id } }));
  if (player.blocked.length === 0) return null;
  return (
    <Setting title={say("moderation.blocked")} state={String(player.blocked.length)}>
      {player.blocked.map(({ game, name }) => (
        <div key={game} class="row spread">
          <a href={`/g/${game}`}>
            <bdi>{name || say("moderation.unnamed")}</bdi>
          </a>
          <Button label={say("moderation.unblock")} onClick={() => action.run(() => unblock(game))} />
        </div>
      ))}
      <Alert text={action.error} />
    </Setting>
  );
}
