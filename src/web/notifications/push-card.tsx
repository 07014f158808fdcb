import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { CARD } from "../../text/card.ts";
import { PUSH_CARD } from "../../text/push-card.ts";
import { SITE } from "../../text/site.ts";
import { say } from "../client/language.ts";
import { canPush } from "../client/push-device.ts";
import { useAction } from "../ui/action.tsx";
import { Button } from "../ui/controls.tsx";
import { Card } from "./card.tsx";
import type { ChannelOwner } from "./owner.ts";
import { enablePush, findPush, type Whereabouts } from "./push.ts";

/** Nothing until it is known. It looks again when the player comes back, perhaps from the browser's settings. */
function useWhereabouts(owner: ChannelOwner, busy: boolean): Whereabouts | undefined {
  const fingerprint = owner.channels.push?.fingerprint;
  const [found, setFound] = useState<{ fingerprint?: string; where: Whereabouts }>();
  useEffect(() => {
    if (busy) return;
    const stopper = new AbortController();
    const { signal } = stopper;
    const look = (): void => void findPush(owner).then((where) => signal.aborted || setFound({ fingerprint, where }));
    look();
    addEventListener("focus", look, { signal });
    return () => stopper.abort();
  }, [fingerprint, busy]);
  return found?.fingerprint === fingerprint ? found?.where : undefined;
}

export function PushCard({ owner }: { owner: ChannelOwner }): JSX.Element {
  const action = useAction();
  const { push } = owner.channels;
  const { otherDevices } = owner;
  const where = useWhereabouts(owner, action.busy);
  const blocked = canPush() && Notification.permission === "denied";
  const possible = canPush() && !blocked;
  const turnOn = (): unknown => action.run(() => enablePush(owner));

  /** Nothing where the channel's own health says it all. */
  function status(): string | undefined {
    if (blocked) return say(PUSH_CARD.blocked);
    if (!push?.enabled || where === "here") return undefined;
    return say(where ? PUSH_CARD[where] : SITE.loading);
  }

  const worksHere = possible && push?.enabled && where === "here";
  const offersMove = possible && push?.enabled && where && !worksHere;
  // The subscription that failed is of no more use, so turning back on makes a new one.
  const revive = possible && !push?.enabled ? <Button label={CARD.enable} primary onClick={turnOn} /> : null;
  return (
    <Card
      owner={owner}
      kind="push"
      title={PUSH_CARD.title}
      action={action}
      destination={worksHere ? say(PUSH_CARD.here) : undefined}
      status={status()}
      buttons={worksHere ? undefined : revive}
    >
      {!canPush() && <p>{say(PUSH_CARD.unsupported)}</p>}
      {blocked && !push && <p role="status">{say(PUSH_CARD.blocked)}</p>}
      {possible && (!push || offersMove) && (
        <Button label={PUSH_CARD.on} primary={!push || where === "lapsed"} onClick={turnOn} />
      )}
      {offersMove && where === "elsewhere" && <small>{say(PUSH_CARD.move)}</small>}
      {otherDevices && otherDevices.count > 0 && (
        <div class="row wrap spread">
          <small>{say(PUSH_CARD.others, { count: otherDevices.count })}</small>
          <Button label={PUSH_CARD.offElsewhere} onClick={() => action.run(otherDevices.remove)} />
        </div>
      )}
    </Card>
  );
}
