import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { MailMode } from "../../api/channels.ts";
import type { ChannelViews } from "../../api/index.ts";
import { EMAIL_CARD, MAIL_MODES } from "../../text/email-card.ts";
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
  const [wantedMode, setWantedMode] = useState<MailMode>("turns");
  const mode = email ? (email.mode ?? (email.remindersOnly ? "reminders" : "turns")) : wantedMode;
  const { playerMail } = owner;
  useEmailCheck(email ? owner.checkEmail : undefined);

  async function saveAddress(fields: FormData): Promise<void> {
    await enableEmail(owner, String(fields.get("address")), mode);
    setEditing(false);
    setResent(false);
  }
  async function resend(): Promise<void> {
    setResent(false);
    await owner.resendEmail();
    setResent(true);
  }
  const changeMode = (next: MailMode): unknown =>
    email ? action.run(() => enableEmail(owner, email.address, next)) : setWantedMode(next);

  const status = email ? describeAddress(email, resent) : undefined;
  const isUnsubscribed = email?.confirmed && !email.enabled && !email.last;
  const canResend = email && !isBlocked(email);
  const resendButton = canResend ? <Button label={EMAIL_CARD.resend} onClick={() => action.run(resend)} /> : null;
  return (
    <Card
      owner={owner}
      kind="email"
      title={EMAIL_CARD.title}
      action={action}
      destination={email?.address}
      status={isUnsubscribed ? say(EMAIL_CARD.unsubscribed, { address: email.address }) : status}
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
      {playerMail ? (
        <Field label={EMAIL_CARD.when}>
          <select value={mode} onChange={(event) => changeMode(event.currentTarget.value as MailMode)}>
            {Object.entries(MAIL_MODES).map(([name, label]) => (
              <option key={name} value={name}>
                {say(label)}
              </option>
            ))}
          </select>
        </Field>
      ) : (
        <Check
          label={EMAIL_CARD.remindersOnly}
          checked={mode === "reminders"}
          onChange={(only) => changeMode(only ? "reminders" : "turns")}
        />
      )}
      {mode === "digest" && <p>{say(EMAIL_CARD.digest)}</p>}
      {playerMail && !!email?.stopped?.length && (
        <div class="row wrap">
          <p>{say(EMAIL_CARD.stopped, { count: email.stopped.length })}</p>
          <Button label={EMAIL_CARD.restart} onClick={() => action.run(playerMail.restartGames)} />
        </div>
      )}
    </Card>
  );
}
