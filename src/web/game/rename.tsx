import type { JSX } from "preact";
import { MAX_NAME_LENGTH } from "../../game/limits.ts";
import { RENAME } from "../../text/panels.ts";
import { api } from "../client/api.ts";
import { Alert, useAction } from "../ui/action.tsx";
import { Button, Field } from "../ui/controls.tsx";
import type { PanelProps } from "./panel-props.ts";

export function Rename({ session: { game, me, changeGame }, onClose }: PanelProps): JSX.Element {
  const action = useAction();
  async function rename(fields: FormData): Promise<void> {
    const body = { name: String(fields.get("name")) };
    await changeGame((asSeat) => api("PUT /api/games/{id}/seat/name", { ...asSeat, body }));
    onClose();
  }
  return (
    <form class="card" onSubmit={action.submit(rename)}>
      <Field label={RENAME.name}>
        <input
          name="name"
          maxLength={MAX_NAME_LENGTH}
          autocomplete="nickname"
          defaultValue={game.players[me!.color]?.name}
        />
      </Field>
      <Button label={RENAME.save} primary />
      <Alert text={action.error} />
    </form>
  );
}
