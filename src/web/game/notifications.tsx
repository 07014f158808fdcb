import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import type { ChannelHealth, ChannelKind, SeatView } from "../../api/index.ts";
import { CHANNELS, FAILURES } from "../../text/panels.ts";
import { api } from "../client/api.ts";
import { locale, say } from "../client/language.ts";
import type { SeatRequest } from "../client/session-types.ts";
import { type Action, Alert, useAction } from "../ui/action.tsx";
import { Button, Check, Copyable, Field } from "../ui/controls.tsx";
import { enableEmail, knownAddress } from "./email.ts";
import { canPush, enablePush } from "./push.ts";
import type { Session } from "./session.ts";

function describeHealth({ enabled, last, dropped }: ChannelHealth): string {
  const why = last?.failure ? say(FAILURES[last.failure.cause], { status: last.failure.status ?? "" }) : "";
  const state = !enabled ? CHANNELS.disabled : !last ? CHANNELS.idle : last.ok ? CHANNELS.worked : CHANNELS.retrying;
  return say(state, { why }) + (dropped ? ` ${say(CHANNELS.dropped, { count: dropped })}` : "");
}

interface ChannelProps {
  session: Session;
  kind: ChannelKind;
  action: Action;
  destination?: string;
  /** Said in place of the health, while the channel cannot be used yet. */
  pending?: string;
  children: ComponentChildren;
}

function Channel({ session, kind, action, destination, pending, children }: ChannelProps): JSX.Element {
  const health = session.seat?.[kind];
  const change = (send: SeatRequest<SeatView>) => (): unknown => action.run(() => session.changeSeat(send));
  const test = change((asSeat) => api(`POST /api/games/{id}/${kind}/test`, asSeat));
  const enable = change((asSeat) => api(`POST /api/games/{id}/${kind}/enable`, asSeat));
  const remove = change((asSeat) => api(`DELETE /api/games/{id}/${kind}`, asSeat));
  return (
    <section class="card" aria-label={say(CHANNELS[kind])}>
      <h3>{say(CHANNELS[kind])}</h3>
      {health && (
        <>
          <p role="status">{pending || [destination, describeHealth(health)].filter(Boolean).join(" · ")}</p>
          <div class="row wrap">
            {!pending &&
              (health.enabled ? (
                <Button label={CHANNELS.test} onClick={test} />
              ) : (
                <Button label={CHANNELS.enable} primary onClick={enable} />
              ))}
            <Button label={CHANNELS.off} onClick={remove} />
          </div>
        </>
      )}
      {children}
      <Alert text={action.error} />
    </section>
  );
}

function PushChannel({ session }: { session: Session }): JSX.Element {
  const action = useAction();
  const push = session.seat?.push;
  return (
    <Channel session={session} kind="push" action={action}>
      {canPush() ? (
        <Button label={CHANNELS.pushOn} primary={!push} onClick={() => action.run(() => enablePush(session))} />
      ) : (
        <p>{say(CHANNELS.pushUnsupported)}</p>
      )}
    </Channel>
  );
}

function EmailChannel({ session }: { session: Session }): JSX.Element {
  const action = useAction();
  const email = session.seat?.email;
  const [remindersOnly, setRemindersOnly] = useState(email?.remindersOnly ?? false);
  function changeReminders(only: boolean): void {
    setRemindersOnly(only);
    if (email) void action.run(() => enableEmail(session, email.address, only));
  }
  const pending =
    email && !email.confirmed && email.last?.ok !== false ? say(CHANNELS.unconfirmed, { address: email.address }) : "";
  return (
    <Channel session={session} kind="email" action={action} destination={email?.address} pending={pending}>
      {!email && (
        <form
          class="row"
          onSubmit={action.submit((fields) => enableEmail(session, String(fields.get("address")), remindersOnly))}
        >
          <Field label={CHANNELS.address}>
            <input name="address" type="email" required autocomplete="email" defaultValue={knownAddress()?.address} />
          </Field>
          <Button label={CHANNELS.emailOn} primary />
        </form>
      )}
      <Check label={CHANNELS.remindersOnly} checked={remindersOnly} onChange={changeReminders} />
    </Channel>
  );
}

function WebhookChannel({ session }: { session: Session }): JSX.Element {
  const action = useAction();
  const webhook = session.seat?.webhook;
  const [secret, setSecret] = useState("");
  async function connect(fields: FormData): Promise<void> {
    const body = { url: String(fields.get("url")), ...locale };
    const connected = await session.request((asSeat) => api("PUT /api/games/{id}/webhook", { ...asSeat, body }));
    setSecret(connected.secret);
    await session.refresh();
  }
  return (
    <Channel session={session} kind="webhook" action={action} destination={webhook?.host}>
      {!webhook && (
        <form class="row" onSubmit={action.submit(connect)}>
          <Field label={CHANNELS.url}>
            <input name="url" type="url" required autocomplete="off" placeholder="https://" />
          </Field>
          <Button label={CHANNELS.webhookOn} primary />
        </form>
      )}
      {webhook?.format === "standard" && secret && (
        <>
          <small>{say(CHANNELS.secret)}</small>
          <Copyable label={CHANNELS.secret} text={secret} />
        </>
      )}
    </Channel>
  );
}

export const Notifications = ({ session }: { session: Session }): JSX.Element => (
  <>
    <PushChannel session={session} />
    {session.seat?.canEmail && <EmailChannel session={session} />}
    <WebhookChannel session={session} />
  </>
);
