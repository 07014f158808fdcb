import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { WebhookFormat } from "../../api/index.ts";
import { locale, say } from "../data/language.ts";
import { useAction } from "../ui/action.tsx";
import { Button, Check, Copyable, Field } from "../ui/controls.tsx";
import { Card } from "./card.tsx";
import type { Subscriber } from "./subscriber.ts";

const FORMATS: WebhookFormat[] = ["standard", "discord", "slack", "telegram", "text"];

interface Props {
  subscriber: Pick<Subscriber, "channels" | "change">;
  title?: string;
  /** What it will hear of, where that is not plain. */
  purpose?: string;
}

export function WebhookCard({ subscriber, title = say("webhook.title"), purpose }: Props): JSX.Element {
  const action = useAction();
  const { webhook } = subscriber.channels;
  const [secret, setSecret] = useState("");
  const [editing, setEditing] = useState(false);
  const [chosen, setChosen] = useState<string>();
  // Plain text can seldom be told from a URL, so it stays chosen.
  const format = FORMATS.find((name) => name === (chosen ?? (webhook?.format === "text" && "text")));

  async function save(fields: FormData): Promise<void> {
    const body = { url: String(fields.get("url")), format, ...locale() };
    const corrected = webhook && (await subscriber.change("PATCH /webhook", { body })).webhook;
    // A chat's secret was never shown, so a program that takes its place needs one.
    const needsSecret = !webhook || (webhook.format !== "standard" && corrected?.format === "standard");
    if (needsSecret) setSecret((await subscriber.change("PUT /webhook", { body })).secret);
    setEditing(false);
  }

  const destination = webhook ? `${webhook.host} · ${say(`webhookFormats.${webhook.format}`)}` : undefined;
  return (
    <Card subscriber={subscriber} kind="webhook" title={title} action={action} destination={destination}>
      {purpose && <p>{purpose}</p>}
      {webhook?.format === "text" && (webhook.host === "ntfy.sh" || webhook.last?.failure?.status === 429) && (
        <p>{say("webhook.ntfy")}</p>
      )}
      {webhook && webhook.format !== "standard" && !purpose && (
        <Check
          label={say("webhook.messages")}
          checked={webhook.messages}
          onChange={(messages) => action.run(() => subscriber.change("PATCH /webhook", { body: { messages } }))}
        />
      )}
      {webhook && !editing ? (
        <div class="row">
          <Button label={say("webhook.change")} onClick={() => setEditing(true)} />
        </div>
      ) : (
        <form class="stack" onSubmit={action.submit(save)}>
          <small>{say("webhook.kinds")}</small>
          <Field label={say("webhook.url")}>
            <input name="url" type="url" required autocomplete="off" placeholder="https://" />
          </Field>
          <div class="row wrap">
            <Field label={say("webhook.format")}>
              <select value={format ?? ""} onChange={(event) => setChosen(event.currentTarget.value)}>
                <option value="">{say("webhook.recognise")}</option>
                {FORMATS.map((name) => (
                  <option key={name} value={name}>
                    {say(`webhookFormats.${name}`)}
                  </option>
                ))}
              </select>
            </Field>
            <Button label={say(webhook ? "webhook.save" : "webhook.on")} primary />
            {webhook && <Button label={say("board.cancel")} onClick={() => setEditing(false)} />}
          </div>
        </form>
      )}
      {webhook?.format === "standard" && secret && (
        <>
          <small>{say("webhook.secret")}</small>
          <Copyable label={say("webhook.secret")} text={secret} />
        </>
      )}
    </Card>
  );
}
