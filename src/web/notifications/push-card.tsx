import type { JSX } from "preact";
import { PUSH_CARD } from "../../text/push-card.ts";
import { say } from "../client/language.ts";
import { useAction } from "../ui/action.tsx";
import { Button } from "../ui/controls.tsx";
import { Card } from "./card.tsx";
import type { ChannelOwner } from "./owner.ts";
import { canPush, enablePush } from "./push.ts";

export function PushCard({ owner }: { owner: ChannelOwner }): JSX.Element {
  const action = useAction();
  const { push } = owner.channels;
  return (
    <Card owner={owner} kind="push" title={PUSH_CARD.title} action={action}>
      {canPush() ? (
        <Button label={PUSH_CARD.on} primary={!push} onClick={() => action.run(() => enablePush(owner))} />
      ) : (
        <p>{say(PUSH_CARD.unsupported)}</p>
      )}
    </Card>
  );
}
