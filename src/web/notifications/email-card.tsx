import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ChannelViews } from "../../api/index.ts";
import { EMAIL_CARD } from "../../text/email-card.ts";
import { say } from "../client/language.ts";
import { useAction } from "../ui/action.tsx";
import { Button, Check, Field } from "../ui/controls.tsx";
import { Card, describeHealth } from "./card.tsx";
import { enableEmail, knownAddress, useEmailCheck } from "./email.ts";
import type { ChannelOwner } from "./owner.ts";

type EmailView = NonNullable<ChannelViews["email"]>;

const isBlocked = ({ enabled, last }: EmailView): boolean => !enabled && last?.failure?.cause === "unsubscribed";

/** Nothing for an address that is confirmed and allowed, whose health says it all. */
function describeAddress(email: EmailView, resent: boolean): string | undefined {
  const { address, confirmed, last } = email;
  if (isBlocked(email)) return say(EMAIL_CARD.blocked, { address });
  if (confirmed) return undefined;
  if (last?.ok === false) return `${say(EMAIL_CARD.notSent, { address })} · ${describeHealth(email)}`;
  return say(EMAIL_CARD.unconfirmed, { address }) + (resent ? ` ${say(EMAIL_CARD.resent)}` : "");
}

export function EmailCard({ owner }: { owner: ChannelOwner }): JSX.Element {
  const action = useAction();
  const { email } = owner.channels;
  const [editing, setEditing] = useState(false);
  const [resent, setResent] = useState(false);
  // Until there is an address, the choice has nowhere else to be kept.
  const [wantsRemindersOnly, setWantsRemindersOnly] = useState(false);
  const remindersOnly = email?.remindersOnly ?? wantsRemindersOnly;
  useEmailCheck(email ? owner.checkEmail : undefined);

  async function saveAddress(fields: FormData): Promise<void> {
    await enableEmail(owner, String(fields.get("address")), remindersOnly);
    setEditing(false);
    setResent(false);
  }
  async function resend(): Promise<void> {
    setResent(false);
    await owner.resendEmail();
    setResent(true);
  }
  const changeReminders = (only: boolean): unknown =>
    email ? action.run(() => enableEmail(owner, email.address, only)) : setWantsRemindersOnly(only);

  const status = email ? describeAddress(email, resent) : undefined;
  const canResend = email && !isBlocked(email);
  const resendButton = canResend ? <Button label={EMAIL_CARD.resend} onClick={() => action.run(resend)} /> : null;
  return (
    <Card
      owner={owner}
      kind="email"
      title={EMAIL_CARD.title}
      action={action}
      destination={email?.address}
      status={status}
      buttons={status ? resendButton : undefined}
      edit={!editing && <Button label={EMAIL_CARD.edit} onClick={() => setEditing(true)} />}
    >
      {(!email || editing) && (
        <form class="row" onSubmit={action.submit(saveAddress)}>
          <Field label={EMAIL_CARD.address}>
            <input
              name="address"
              type="email"
              required
              autocomplete="email"
              defaultValue={(email ?? knownAddress())?.address}
            />
          </Field>
          <Button label={email ? EMAIL_CARD.save : EMAIL_CARD.on} primary />
        </form>
      )}
      <Check label={EMAIL_CARD.remindersOnly} checked={remindersOnly} onChange={changeReminders} />
    </Card>
  );
}
