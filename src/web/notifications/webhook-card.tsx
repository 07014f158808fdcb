import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { WEBHOOK_CARD } from "../../text/webhook-card.ts";
import { locale, say } from "../client/language.ts";
import { useAction } from "../ui/action.tsx";
import { Button, Copyable, Field } from "../ui/controls.tsx";
import { Card } from "./card.tsx";
import type { ChannelOwner } from "./owner.ts";

export function WebhookCard({ owner }: { owner: ChannelOwner }): JSX.Element {
  const action = useAction();
  const { webhook } = owner.channels;
  const [secret, setSecret] = useState("");
  async function connect(fields: FormData): Promise<void> {
    const connected = await owner.set.webhook({ url: String(fields.get("url")), ...locale });
    setSecret(connected.secret);
  }
  return (
    <Card owner={owner} kind="webhook" title={WEBHOOK_CARD.title} action={action} destination={webhook?.host}>
      {!webhook && (
        <form class="row" onSubmit={action.submit(connect)}>
          <Field label={WEBHOOK_CARD.url}>
            <input name="url" type="url" required autocomplete="off" placeholder="https://" />
          </Field>
          <Button label={WEBHOOK_CARD.on} primary />
        </form>
      )}
      {webhook?.format === "standard" && secret && (
        <>
          <small>{say(WEBHOOK_CARD.secret)}</small>
          <Copyable label={WEBHOOK_CARD.secret} text={secret} />
        </>
      )}
    </Card>
  );
}
