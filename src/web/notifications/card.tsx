import type { ComponentChildren, JSX } from "preact";
import type { ChannelHealth, ChannelKind } from "../../api/index.ts";
import { CARD, FAILURES } from "../../text/card.ts";
import type { Phrase } from "../../text/phrase.ts";
import { say } from "../client/language.ts";
import { type Action, Alert } from "../ui/action.tsx";
import { Button } from "../ui/controls.tsx";
import type { ChannelOwner } from "./owner.ts";

export function describeHealth({ enabled, last }: ChannelHealth): string {
  const why = last?.failure ? say(FAILURES[last.failure.cause], { status: last.failure.status ?? "" }) : "";
  return say(!enabled ? CARD.disabled : !last ? CARD.idle : last.ok ? CARD.worked : CARD.retrying, { why });
}

interface CardProps {
  owner: ChannelOwner;
  kind: ChannelKind;
  title: Phrase;
  action: Action;
  destination?: string;
  /** Said in place of the destination and its health, when those would mislead. */
  status?: string;
  /** Shown in place of "Send a test" or "Turn back on"; `null` for neither. */
  buttons?: ComponentChildren;
  /** The button that changes the destination. */
  edit?: ComponentChildren;
  children?: ComponentChildren;
}

export function Card({
  owner,
  kind,
  title,
  action,
  destination,
  status,
  buttons,
  edit,
  children,
}: CardProps): JSX.Element {
  const health = owner.channels[kind];
  const usual = health?.enabled ? (
    <Button label={CARD.test} onClick={() => action.run(() => owner.test(kind))} />
  ) : (
    <Button label={CARD.enable} primary onClick={() => action.run(() => owner.enable(kind))} />
  );
  return (
    <section class="card" aria-label={say(title)}>
      <h3>{say(title)}</h3>
      {health && (
        <>
          <p role="status">
            {status || [destination, describeHealth(health)].filter(Boolean).join(" · ")}
            {health.dropped > 0 && ` ${say(CARD.dropped, { count: health.dropped })}`}
          </p>
          <div class="row wrap">
            {buttons === undefined ? usual : buttons}
            {edit}
            <Button label={CARD.off} onClick={() => action.run(() => owner.remove(kind))} />
          </div>
        </>
      )}
      {children}
      <Alert text={action.error} />
    </section>
  );
}
