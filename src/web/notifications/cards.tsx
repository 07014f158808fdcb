import type { JSX } from "preact";
import { EmailCard } from "./email-card.tsx";
import type { ChannelOwner } from "./owner.ts";
import { PushCard } from "./push-card.tsx";
import { WebhookCard } from "./webhook-card.tsx";

export const Cards = ({ owner }: { owner: ChannelOwner }): JSX.Element => (
  <>
    <PushCard owner={owner} />
    {owner.channels.canEmail && <EmailCard owner={owner} />}
    <WebhookCard owner={owner} />
  </>
);
