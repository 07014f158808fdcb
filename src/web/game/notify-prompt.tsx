import type { JSX } from "preact";
import { PROMPT } from "../../text/game-menu.ts";
import { say } from "../client/language.ts";
import { isNotified } from "../client/notified.ts";
import { enableEmail, useEmailCheck } from "../notifications/email.ts";
import { Alert, useAction } from "../ui/action.tsx";
import { Button, Check } from "../ui/controls.tsx";
import { useStored } from "../ui/stored.ts";
import { seatAsOwner } from "./channel-owner.ts";
import type { Panel } from "./panels.tsx";
import { isPlayersSeat, PLAYER_NOTIFICATIONS } from "./player-seat.ts";
import { isEarly, isFailing } from "./prompting.ts";
import type { Session } from "./session.ts";

/** Offered at the start of a game, and again if a channel fails or an address waits to be confirmed. */
export function NotifyPrompt({
  session,
  open,
}: {
  session: Session;
  open: (panel: Panel) => void;
}): JSX.Element | null {
  const { game, seat } = session;
  const action = useAction();
  const [stored] = useStored("email");
  const owner = seat && !game.result ? seatAsOwner(session, seat) : undefined;
  const known = seat?.canEmail ? stored : undefined;
  useEmailCheck(isEarly(game) && known && seat?.email ? owner?.checkEmail : undefined);
  if (!owner) return null;
  const { webhook, email, push } = owner.channels;
  const channels = [webhook, email, push];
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
  // A seat opened by its link may be another player's, or nobody's, and then has only channels of its own.
  async function setUp(): Promise<void> {
    if (await isPlayersSeat(game, seat!.color).catch(() => false)) location.assign(PLAYER_NOTIFICATIONS);
    else show();
  }
  const address = email?.address ?? known?.address;
  const toggle = (on: boolean): unknown =>
    action.run(() => (on ? enableEmail(owner, address!) : owner.remove("email")));
  return (
    <>
      {!channels.some(Boolean) && <Button label={PROMPT.tellMe} onClick={setUp} />}
      {known && <Check label={say(PROMPT.mailMe, { address: address! })} checked={!!email} onChange={toggle} />}
      <Alert text={action.error} />
    </>
  );
}
