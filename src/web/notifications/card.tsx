import type { ComponentChildren, JSX } from "preact";
import type { ChannelHealth, ChannelKind } from "../../api/index.ts";
import { say } from "../data/language.ts";
import { type Action, Alert } from "../ui/action.tsx";
import { askFirst } from "../ui/ask.tsx";
import { Button, Setting } from "../ui/controls.tsx";
import type { Subscriber } from "./subscriber.ts";

/** A mail service may take a mail and then drop it, so a mail is only ever said to be sent. */
export function describeHealth({ enabled, last }: ChannelHealth, kind?: ChannelKind): string {
  const why = last?.failure ? say(`channelFailures.${last.failure.cause}`, { status: last.failure.status ?? "" }) : "";
  if (!enabled || !last) return say(enabled ? "channel.idle" : "channel.disabled", { why });
  const outcome = last.ok ? "worked" : "retrying";
  return say(kind === "email" ? `mailHealth.${outcome}` : `channel.${outcome}`, { why });
}

interface CardProps {
  subscriber: Pick<Subscriber, "channels" | "change">;
  kind: ChannelKind;
  title: string;
  action: Action;
  destination?: string;
  /** This is said in place of the destination and its health, when those would mislead. */
  status?: string;
  /** These replace "Send a test" or "Turn back on". With `null` there is neither. */
  buttons?: ComponentChildren;
  /** The button that changes the destination. */
  edit?: ComponentChildren;
  /** What is lost by turning it off, if that must be confirmed. */
  offWarning?: string;
  /** Something waits for the reader, though the channel works. */
  needsLook?: boolean;
  startsOpen?: boolean;
  children?: ComponentChildren;
}

export function Card({
  subscriber,
  kind,
  title,
  action,
  destination,
  status,
  buttons,
  edit,
  offWarning,
  needsLook,
  startsOpen,
  children,
}: CardProps): JSX.Element {
  const health = subscriber.channels[kind];
  const works = health?.enabled && health.last?.ok !== false && !status && !needsLook;
  const state = !health ? "off" : works ? "on" : "check";
  const usual = health?.enabled ? (
    <Button label={say("channel.test")} onClick={() => action.run(() => subscriber.change(`POST /${kind}/test`))} />
  ) : (
    <Button
      label={say("channel.enable")}
      primary
      onClick={() => action.run(() => subscriber.change(`POST /${kind}/enable`))}
    />
  );
  const turnOff = async (): Promise<unknown> =>
    (!offWarning || (await askFirst(offWarning, say("channel.off")))) &&
    action.run(() => subscriber.change(`DELETE /${kind}`));
  return (
    <Setting title={title} state={say(`channelStates.${state}`)} startsOpen={startsOpen || state === "check"}>
      {health && (
        <>
          <p role="status">
            {status || [destination, describeHealth(health, kind)].filter(Boolean).join(" · ")}
            {health.dropped > 0 &&
              ` ${say(kind === "email" ? "mailHealth.dropped" : "channel.dropped", { count: health.dropped })}`}
          </p>
          <div class="row wrap">
            {buttons === undefined ? usual : buttons}
            {edit}
            <Button label={say("channel.off")} onClick={turnOff} />
          </div>
        </>
      )}
      {children}
      <Alert text={action.error} />
    </Setting>
  );
}
