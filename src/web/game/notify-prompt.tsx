import type { JSX } from "preact";
import { PROMPT } from "../../text/game-menu.ts";
import { say } from "../client/language.ts";
import { isNotified } from "../client/notified.ts";
import { enableEmail, useEmailCheck } from "../notifications/email.ts";
import { Alert, useAction } from "../ui/action.tsx";
import { Button, Check } from "../ui/controls.tsx";
import { useStored } from "../ui/stored.ts";
import { seatAsOwner } from "./channel-owner.ts";
import { isEarly, isFailing, type PromptProps } from "./prompting.ts";

/** A channel that fails, an address that waits to be confirmed, or one that a single tick would use. */
export function NotifyPrompt({ session, open }: PromptProps): JSX.Element | null {
  const { game, seat } = session;
  const action = useAction();
  const [stored] = useStored("email");
  const owner = seat && !game.result ? seatAsOwner(session, seat) : undefined;
  const known = seat?.canEmail ? stored : undefined;
  useEmailCheck(isEarly(game) && known && seat?.email ? owner?.checkEmail : undefined);
  if (!owner) return null;
  const { email } = owner.channels;
  const show = (): void => open("notifications");
  if (isFailing(owner.channels)) {
    return <Button label={PROMPT.channelDown} onClick={show} />;
  }
  if (email && !email.confirmed) {
    return (
      <>
        <p>{say(PROMPT.unconfirmed, { address: email.address })}</p>
        <Button label={PROMPT.resendOrEdit} onClick={show} />
      </>
    );
  }
  if (!isEarly(game) || isNotified()) return null;
  const address = email?.address ?? known?.address;
  const toggle = (on: boolean): unknown =>
    action.run(() => (on ? enableEmail(owner, address!) : owner.remove("email")));
  return (
    <>
      {known && <Check label={say(PROMPT.mailMe, { address: address! })} checked={!!email} onChange={toggle} />}
      <Alert text={action.error} />
    </>
  );
}
