import type { JSX } from "preact";
import { MAX_NAME_LENGTH } from "../../../game/limits.ts";
import { api } from "../../data/api.ts";
import { say } from "../../data/language.ts";
import type { Session } from "../../data/session.ts";
import { Alert, useAction } from "../../ui/action.tsx";
import { Button, Field } from "../../ui/controls.tsx";

export function Rename({
  session: { game, me, changeGame },
  onClose,
}: {
  session: Session;
  onClose: () => void;
}): JSX.Element {
  const action = useAction();
  async function rename(fields: FormData): Promise<void> {
    const body = { name: String(fields.get("name")) };
    await changeGame((asSeat) => api("PUT /api/games/{id}/seat/name", { ...asSeat, body }));
    onClose();
  }
  return (
    <form class="card" onSubmit={action.submit(rename)}>
      <Field label={say("rename.name")}>
        <input
          name="name"
          maxLength={MAX_NAME_LENGTH}
          autocomplete="nickname"
          defaultValue={game.players[me!.color]?.name}
        />
      </Field>
      <Button label={say("rename.save")} primary />
      <Alert text={action.error} />
    </form>
  );
}
