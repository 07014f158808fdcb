import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { WebhookFormat } from "../../api/index.ts";
import { WEBHOOK_CARD, WEBHOOK_FORMATS } from "../../text/webhook-card.ts";
import { locale, say } from "../client/language.ts";
import { useAction } from "../ui/action.tsx";
import { Button, Copyable, Field } from "../ui/controls.tsx";
import { Card } from "./card.tsx";
import type { ChannelOwner } from "./owner.ts";

const FORMATS = Object.keys(WEBHOOK_FORMATS) as WebhookFormat[];

export function WebhookCard({ owner }: { owner: ChannelOwner }): JSX.Element {
  const action = useAction();
  const { webhook } = owner.channels;
  const [secret, setSecret] = useState("");
  const [editing, setEditing] = useState(false);
  const [chosen, setChosen] = useState<string>();
  // Plain text can seldom be told from a URL, so it stays chosen.
  const format = FORMATS.find((name) => name === (chosen ?? (webhook?.format === "text" && "text")));

  async function save(fields: FormData): Promise<void> {
    const body = { url: String(fields.get("url")), format, ...locale };
    const corrected = webhook && (await owner.correctWebhook(body)).webhook;
    // A chat's secret was never shown, so a program that takes its place needs one.
    const needsSecret = !webhook || (webhook.format !== "standard" && corrected?.format === "standard");
    if (needsSecret) setSecret((await owner.set.webhook(body)).secret);
    setEditing(false);
  }

  const destination = webhook ? `${webhook.host} · ${say(WEBHOOK_FORMATS[webhook.format])}` : undefined;
  return (
    <Card owner={owner} kind="webhook" title={WEBHOOK_CARD.title} action={action} destination={destination}>
      {webhook && !editing ? (
        <div class="row">
          <Button label={WEBHOOK_CARD.change} onClick={() => setEditing(true)} />
        </div>
      ) : (
        <form onSubmit={action.submit(save)}>
          <Field label={WEBHOOK_CARD.url}>
            <input name="url" type="url" required autocomplete="off" placeholder="https://" />
          </Field>
          <div class="row">
            <Field label={WEBHOOK_CARD.format}>
              <select value={format ?? ""} onChange={(event) => setChosen(event.currentTarget.value)}>
                <option value="">{say(WEBHOOK_CARD.recognise)}</option>
                {FORMATS.map((name) => (
                  <option key={name} value={name}>
                    {say(WEBHOOK_FORMATS[name])}
                  </option>
                ))}
              </select>
            </Field>
            <Button label={webhook ? WEBHOOK_CARD.save : WEBHOOK_CARD.on} primary />
          </div>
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
