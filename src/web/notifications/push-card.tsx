import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { say } from "../data/language.ts";
import { canPush } from "../data/service-worker.ts";
import { useAction } from "../ui/action.tsx";
import { Button } from "../ui/controls.tsx";
import { Card } from "./card.tsx";
import { enablePush, getsPushes } from "./push.ts";
import type { Subscriber } from "./subscriber.ts";

/** Gives nothing until it is known. It looks again when the player comes back, perhaps from the browser's settings. */
function useGetsPushes(subscriber: Subscriber, busy: boolean): boolean | undefined {
  const fingerprint = subscriber.channels.push?.fingerprint;
  const [found, setFound] = useState<{ fingerprint?: string; isHere: boolean }>();
  useEffect(() => {
    if (busy) return;
    const stopper = new AbortController();
    const { signal } = stopper;
    const look = (): void =>
      void getsPushes(subscriber).then((isHere) => signal.aborted || setFound({ fingerprint, isHere }));
    look();
    addEventListener("focus", look, { signal });
    return () => stopper.abort();
  }, [fingerprint, busy]);
  return found?.fingerprint === fingerprint ? found?.isHere : undefined;
}

export function PushCard({ subscriber }: { subscriber: Subscriber }): JSX.Element {
  const action = useAction();
  const { push } = subscriber.channels;
  const others = subscriber.otherDevices.filter(({ enabled }) => enabled).length;
  const isHere = useGetsPushes(subscriber, action.busy);
  const blocked = canPush() && Notification.permission === "denied";
  const possible = canPush() && !blocked;
  const turnOn = (): unknown => action.run(() => enablePush(subscriber));

  async function removeOthers(): Promise<void> {
    for (const { fingerprint } of subscriber.otherDevices) {
      await subscriber.change("DELETE /push", { query: { device: fingerprint } });
    }
  }

  /** Gives nothing where the channel's own health says it all. */
  function status(): string | undefined {
    if (blocked) return say("push.blocked");
    return push?.enabled && isHere === false ? say("push.lapsed") : undefined;
  }

  const worksHere = possible && push?.enabled && isHere;
  const hasLapsed = push?.enabled && isHere === false;
  // The subscription that failed is of no more use, so turning back on makes a new one.
  const revive = possible && !push?.enabled ? <Button label={say("channel.enable")} primary onClick={turnOn} /> : null;
  return (
    <Card
      subscriber={subscriber}
      kind="push"
      title={say("push.title")}
      action={action}
      destination={worksHere ? say("push.here") : undefined}
      status={status()}
      buttons={worksHere ? undefined : revive}
    >
      {!canPush() && <p>{say("push.unsupported")}</p>}
      {blocked && !push && <p role="status">{say("push.blocked")}</p>}
      {possible && (!push || hasLapsed) && <Button label={say("push.on")} primary onClick={turnOn} />}
      {others > 0 && (
        <div class="row wrap spread">
          <small>{say("push.others", { count: others })}</small>
          <Button label={say("push.offElsewhere")} onClick={() => action.run(removeOthers)} />
        </div>
      )}
    </Card>
  );
}
