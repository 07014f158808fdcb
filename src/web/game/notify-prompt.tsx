// When the game page speaks of notifications. They are the player's, and are set once for all their games.

import type { JSX } from "preact";
import type { ChannelKind, SeatView } from "../../api/index.ts";
import { api } from "../data/api.ts";
import { identity, isUnnotified } from "../data/identity.ts";
import { say } from "../data/language.ts";
import type { Session } from "../data/session.ts";
import { Alert, useAction } from "../ui/action.tsx";
import { askFirst } from "../ui/ask.tsx";
import { Button } from "../ui/controls.tsx";
import { useStore } from "../ui/store.ts";

/** A player who has made two moves without asking to be told does not want to be asked again. */
const LAST_EARLY_PLY = 3;

const CHANNELS: ChannelKind[] = ["email", "push", "webhook"];

const ownChannels = (seat: SeatView | undefined): ChannelKind[] => CHANNELS.filter((kind) => seat?.[kind]);

/** Early in a game, it offers notifications to a player who has none. */
export function NotifyPrompt({ session, openPanel }: { session: Session; openPanel: () => void }): JSX.Element | null {
  const { game, me, seat } = session;
  const isTold = !isUnnotified(useStore(identity)) || ownChannels(seat).length > 0;
  if (!me?.byKey || isTold || game.ply > LAST_EARLY_PLY) return null;
  return <Button label={say("gamePage.tellMe")} onClick={openPanel} />;
}

/** A program can give one seat channels of its own. The page says so, and can turn them off. */
export function SeatChannels({ session: { seat, changeSeat } }: { session: Session }): JSX.Element | null {
  const action = useAction();
  const kinds = ownChannels(seat);
  async function turnOff(): Promise<void> {
    if (!(await askFirst(say("gameChannels.offSure"), say("channel.off")))) return;
    for (const kind of kinds) await changeSeat((asSeat) => api(`DELETE /api/games/{id}/${kind}`, asSeat));
  }
  if (kinds.length === 0) return null;
  const channels = kinds.map((kind) => say(`channelNames.${kind}`)).join(", ");
  return (
    <div class="guest">
      <small>{say("gameChannels.own", { channels })}</small>
      <Button label={say("channel.off")} onClick={() => action.run(turnOff)} />
      <Alert text={action.error} />
    </div>
  );
}
