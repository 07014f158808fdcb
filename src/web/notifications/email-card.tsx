import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { MailMode } from "../../api/channels.ts";
import type { ChannelViews } from "../../api/index.ts";
import { locale, say } from "../data/language.ts";
import { knownAddress } from "../data/preferences.ts";
import { useAction } from "../ui/action.tsx";
import { addressInput, Button, Field } from "../ui/controls.tsx";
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
  if (last?.ok === false) return `${say("email.notSent", { address })} · ${describeHealth(email, "email")}`;
  return say("email.unconfirmed", { address }) + (resent ? ` ${say("email.resent")}` : "");
}

/** Only an address that has been confirmed in this browser is known to it, so a typo is never offered again. */
async function enableEmail(subscriber: Subscriber, address: string, mode: MailMode, game?: string): Promise<void> {
  const known = knownAddress.get();
  const proof = known?.address === address ? known.proof : undefined;
  await subscriber.change("PUT /email", { body: { address, ...locale(), mode, proof, game } });
}

function describeNext(
  { address: old, enabled }: EmailView,
  { address, failed }: NonNullable<EmailView["next"]>,
): string {
  if (!enabled) return say(failed ? "email.pendingFailedOff" : "email.pendingOff", { address });
  return say(failed ? "email.pendingFailed" : "email.pending", { address, old });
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

interface Props {
  subscriber: Subscriber;
  /** The game on whose page it is shown. */
  game?: string;
  /** The player has come to turn something on, so it is ready for their address. */
  isOffered?: boolean;
}

export function EmailCard({ subscriber, game, isOffered }: Props): JSX.Element {
  const action = useAction();
  const { email } = subscriber.channels;
  const [editing, setEditing] = useState(false);
  const [resent, setResent] = useState(false);
  // Until there is an address, the choice has nowhere else to be kept.
  const [wantedMode, setWantedMode] = useState<MailMode>("turns");
  const mode = email?.mode ?? wantedMode;
  useEmailCheck(subscriber);
  const field = useRef<HTMLInputElement>(null);
  useEffect(() => void (((isOffered && !knownAddress.get()) || editing) && field.current?.focus()), [editing]);

  async function saveAddress(fields: FormData): Promise<void> {
    await enableEmail(subscriber, String(fields.get("address")), mode, game);
    setEditing(false);
    setResent(false);
  }
  async function resend(): Promise<void> {
    setResent(false);
    await subscriber.change("POST /email/resend");
    setResent(true);
  }
  const changeMode = (next: MailMode): unknown =>
    email ? action.run(() => enableEmail(subscriber, (email.next ?? email).address, next, game)) : setWantedMode(next);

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
      startsOpen={isOffered}
      offWarning={email?.confirmed ? say("email.offSure") : undefined}
      edit={!editing && <Button label={say("email.edit")} onClick={() => setEditing(true)} />}
    >
      {email?.next && !editing && (
        <>
          <p role="status">
            {describeNext(email, email.next)} {resent && say("email.resent")}
          </p>
          <div class="row wrap">
            <Button label={say("email.resend")} onClick={() => action.run(resend)} />
            <Button
              label={say("email.keep")}
              onClick={() => action.run(() => subscriber.change("DELETE /email/next"))}
            />
          </div>
        </>
      )}
      {(!email || editing) && (
        <form class="row wrap" onSubmit={action.submit(saveAddress)}>
          <Field label={say("email.address")}>
            <input
              ref={field}
              {...addressInput()}
              type="email"
              autocomplete="email"
              defaultValue={(email?.next ?? email ?? knownAddress.get())?.address}
            />
          </Field>
          <Button label={say(email ? "email.save" : "email.on")} primary />
          {email && <Button label={say("board.cancel")} onClick={() => setEditing(false)} />}
        </form>
      )}
      {/* Choosing when would turn on mail that is off. */}
      {email?.enabled !== false && (
        <Field label={say("email.when")}>
          <select value={mode} onChange={(event) => changeMode(event.currentTarget.value as MailMode)}>
            {MODES.map((name) => (
              <option key={name} value={name}>
                {say(`emailModes.${name}`)}
              </option>
            ))}
          </select>
        </Field>
      )}
      {mode === "digest" && email?.enabled !== false && <p>{say("email.digest")}</p>}
    </Card>
  );
}
