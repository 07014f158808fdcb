import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { MAX_NAME_LENGTH } from "../../game/limits.ts";
import { PLAYER } from "../../text/player.ts";
import { SITE } from "../../text/site.ts";
import { api } from "../client/api.ts";
import { say } from "../client/language.ts";
import { Alert, useAction } from "../ui/action.tsx";
import { Button, Field } from "../ui/controls.tsx";
import type { Me } from "./me.ts";

export function Name({ me: { player, change } }: { me: Me }): JSX.Element {
  const action = useAction();
  const [saved, setSaved] = useState(false);
  async function rename(fields: FormData): Promise<void> {
    await change((asPlayer) => api("PATCH /api/me", { ...asPlayer, body: { name: String(fields.get("name")) } }));
    setSaved(true);
  }
  return (
    <section class="card">
      <form class="row" onSubmit={action.submit(rename)} onInput={() => setSaved(false)}>
        <Field label={SITE.name}>
          <input name="name" maxLength={MAX_NAME_LENGTH} autocomplete="nickname" defaultValue={player.name} />
        </Field>
        <Button label={PLAYER.save} />
      </form>
      {saved && <p role="status">{say(PLAYER.renamed)}</p>}
      <Alert text={action.error} />
    </section>
  );
}
