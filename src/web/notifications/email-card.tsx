import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { MailMode } from "../../api/channels.ts";
import type { ChannelViews } from "../../api/index.ts";
import { locale, say } from "../data/language.ts";
import { knownAddress } from "../data/preferences.ts";
import { useAction } from "../ui/action.tsx";
import { Button, Field } from "../ui/controls.tsx";
import { Card, describeHealth } from "./card.tsx";
import type { Subscriber } from "./subscriber.ts";

type EmailView = NonNullable<ChannelViews["email"]>;

const MODES: MailMode[] = ["turns", "reminders", "digest"];

const isBlocked = ({ enabled, last }: EmailView): boolean => !enabled && last?.failure?.cause === "unsubscribed";

/** Gives nothing for an address that is confirmed and allowed, whose health says it all. */
function describeAddress(email: EmailView, resent: boolean): string | undefined {
  const { address, confirmed, last } = email;
  if (isBlocked(email)) return say("email.blocked", { address });
  if (confirmed) return undefined;
  if (last?.ok === false) return `${say("email.notSent", { address })} · ${describeHealth(email)}`;
  return say("email.unconfirmed", { address }) + (resent ? ` ${say("email.resent")}` : "");
}

async function enableEmail(subscriber: Subscriber, address: string, mode: MailMode): Promise<void> {
  const known = knownAddress.get();
  const body = { address, ...locale(), mode, proof: known?.address === address ? known.proof : undefined };
  const { proof } = await subscriber.change("PUT /email", { body });
  if (proof) knownAddress.save({ address, proof });
}

/** "Stop all mail" tells no player, so the card asks, and again on coming back from the inbox. */
function useEmailCheck(subscriber: Subscriber): void {
  const hasEmail = !!subscriber.channels.email;
  useEffect(() => {
    if (!hasEmail) return;
    const ask = (): unknown => document.hidden || subscriber.change("POST /email/check").catch(() => undefined);
    ask();
    document.addEventListener("visibilitychange", ask);
    return () => document.removeEventListener("visibilitychange", ask);
  }, [hasEmail]);
}

export function EmailCard({ subscriber }: { subscriber: Subscriber }): JSX.Element {
  const action = useAction();
  const { email } = subscriber.channels;
  const [editing, setEditing] = useState(false);
  const [resent, setResent] = useState(false);
  // Until there is an address, the choice has nowhere else to be kept.
  const [wantedMode, setWantedMode] = useState<MailMode>("turns");
  const mode = email?.mode ?? wantedMode;
  useEmailCheck(subscriber);

  async function saveAddress(fields: FormData): Promise<void> {
    await enableEmail(subscriber, String(fields.get("address")), mode);
    setEditing(false);
    setResent(false);
  }
  async function resend(): Promise<void> {
    setResent(false);
    await subscriber.change("POST /email/resend");
    setResent(true);
  }
  const changeMode = (next: MailMode): unknown =>
    email ? action.run(() => enableEmail(subscriber, (email.next ?? email).address, next)) : setWantedMode(next);

  const status = email ? describeAddress(email, resent) : undefined;
  const isUnsubscribed = email?.confirmed && !email.enabled && !email.last;
  const canResend = email && !isBlocked(email);
  const resendButton = canResend ? <Button label={say("email.resend")} onClick={() => action.run(resend)} /> : null;
  return (
    <Card
      subscriber={subscriber}
      kind="email"
      title={say("email.title")}
      action={action}
      destination={email?.address}
      status={isUnsubscribed ? say("email.unsubscribed", { address: email.address }) : status}
      buttons={status ? resendButton : undefined}
      needsLook={!!email?.next}
      offWarning={email?.confirmed ? say("email.offSure") : undefined}
      edit={!editing && <Button label={say("email.edit")} onClick={() => setEditing(true)} />}
    >
      {email?.next && !editing && (
        <>
          <p role="status">
            {say(email.next.failed ? "email.pendingFailed" : "email.pending", {
              address: email.next.address,
              old: email.address,
            })}{" "}
            {resent && say("email.resent")}
          </p>
          <div class="row wrap">
            <Button label={say("email.resend")} onClick={() => action.run(resend)} />
            <Button
              label={say("email.keep")}
              onClick={() => action.run(() => enableEmail(subscriber, email.address, mode))}
            />
          </div>
        </>
      )}
      {(!email || editing) && (
        <form class="row wrap" onSubmit={action.submit(saveAddress)}>
          <Field label={say("email.address")}>
            <input
              name="address"
              type="email"
              required
              autocomplete="email"
              defaultValue={(email?.next ?? email ?? knownAddress.get())?.address}
            />
          </Field>
          <Button label={say(email ? "email.save" : "email.on")} primary />
          {email && <Button label={say("board.cancel")} onClick={() => setEditing(false)} />}
        </form>
      )}
      <Field label={say("email.when")}>
        <select value={mode} onChange={(event) => changeMode(event.currentTarget.value as MailMode)}>
          {MODES.map((name) => (
            <option key={name} value={name}>
              {say(`emailModes.${name}`)}
            </option>
          ))}
        </select>
      </Field>
      {mode === "digest" && <p>{say("email.digest")}</p>}
    </Card>
  );
}
