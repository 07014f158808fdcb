// When the game page speaks of notifications.

import type { JSX } from "preact";
import type { SeatView } from "../../api/index.ts";
import { identity, isNotified } from "../data/identity.ts";
import { say } from "../data/language.ts";
import { knownAddress } from "../data/preferences.ts";
import type { Session } from "../data/session.ts";
import { enableEmail, useEmailCheck } from "../notifications/email.ts";
import { seatAsSubscriber } from "../notifications/subscriber.ts";
import { Alert, useAction } from "../ui/action.tsx";
import { Button, Check } from "../ui/controls.tsx";
import { useStore } from "../ui/store.ts";

/** A player who has made two moves without asking to be told does not want to be asked again. */
const LAST_EARLY_PLY = 3;

interface Props {
  session: Session;
  seat: SeatView;
  openPanel: () => void;
}

/** A channel that fails, an address that waits to be confirmed, or early in a game the offer of notifications. */
export function NotifyPrompt({ session, seat, openPanel }: Props): JSX.Element | null {
  const { game } = session;
  const { webhook, email, push } = seat;
  const action = useAction();
  const address = useStore(knownAddress)?.address;
  const isTold = isNotified(useStore(identity));
  const subscriber = seatAsSubscriber(session, seat);
  const offers = game.ply <= LAST_EARLY_PLY && !isTold;
  const mailable = offers && seat.canEmail && address && (email?.address ?? address);
  useEmailCheck(mailable ? subscriber : undefined);

  if ([webhook, email, push].some((channel) => channel?.last?.ok === false)) {
    return <Button label={say("notifyPrompt.channelDown")} onClick={openPanel} />;
  }
  if (email && !email.confirmed) {
    return (
      <>
        <p>{say("notifyPrompt.unconfirmed", { address: email.address })}</p>
        <Button label={say("notifyPrompt.resendOrEdit")} onClick={openPanel} />
      </>
    );
  }
  return (
    <>
      {offers && !webhook && !email && !push && <Button label={say("gamePage.tellMe")} onClick={openPanel} />}
      {mailable && (
        <Check
          label={say("notifyPrompt.mailMe", { address: mailable })}
          checked={!!email}
          onChange={(on) =>
            action.run(() => (on ? enableEmail(subscriber, mailable) : subscriber.change("DELETE /email")))
          }
        />
      )}
      <Alert text={action.error} />
    </>
  );
}
