import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { EMAIL_CARD } from "../../text/email-card.ts";
import { say } from "../client/language.ts";
import { useAction } from "../ui/action.tsx";
import { Button, Check, Field } from "../ui/controls.tsx";
import { Card } from "./card.tsx";
import { enableEmail, knownAddress } from "./email.ts";
import type { ChannelOwner } from "./owner.ts";

export function EmailCard({ owner }: { owner: ChannelOwner }): JSX.Element {
  const action = useAction();
  const { email } = owner.channels;
  const [remindersOnly, setRemindersOnly] = useState(email?.remindersOnly ?? false);
  function changeReminders(only: boolean): void {
    setRemindersOnly(only);
    if (email) void action.run(() => enableEmail(owner, email.address, only));
  }
  const pending =
    email && !email.confirmed && email.last?.ok !== false
      ? say(EMAIL_CARD.unconfirmed, { address: email.address })
      : "";
  return (
    <Card
      owner={owner}
      kind="email"
      title={EMAIL_CARD.title}
      action={action}
      destination={email?.address}
      status={pending}
      buttons={pending ? null : undefined}
    >
      {!email && (
        <form
          class="row"
          onSubmit={action.submit((fields) => enableEmail(owner, String(fields.get("address")), remindersOnly))}
        >
          <Field label={EMAIL_CARD.address}>
            <input name="address" type="email" required autocomplete="email" defaultValue={knownAddress()?.address} />
          </Field>
          <Button label={EMAIL_CARD.on} primary />
        </form>
      )}
      <Check label={EMAIL_CARD.remindersOnly} checked={remindersOnly} onChange={changeReminders} />
    </Card>
  );
}
