// When the page speaks of notifications. Anything but the plain offer is fetched only when it applies.
import type { JSX } from "preact";
import { PLAY } from "../../text/game-page.ts";
import { isNotified } from "../client/notified.ts";
import { load } from "../client/storage.ts";
import { Button, lazy } from "../ui/controls.tsx";
import { isEarly, isFailing, type PromptProps } from "./prompting.ts";

const NotifyPrompt = lazy(async () => (await import("./notify-prompt.tsx")).NotifyPrompt, { quiet: true });

export function Prompt({ session, open }: PromptProps): JSX.Element | null {
  const { game, seat } = session;
  if (!seat || game.result) return null;
  const invites = isEarly(game) && !isNotified();
  const hasMore = isFailing(seat) || seat.email?.confirmed === false || (invites && seat.canEmail && !!load("email"));

  // A seat opened by its link may be another player's, or nobody's, and then has only channels of its own.
  async function setUp(): Promise<void> {
    try {
      const { isPlayersSeat, PLAYER_NOTIFICATIONS } = await import("./player-seat.ts");
      if (await isPlayersSeat(game, seat!.color)) return location.assign(PLAYER_NOTIFICATIONS);
    } catch {
      // The seat's own panel says what is wrong.
    }
    open("notifications");
  }
  return (
    <>
      {invites && !seat.webhook && !seat.email && !seat.push && <Button label={PLAY.tellMe} onClick={setUp} />}
      {hasMore && <NotifyPrompt session={session} open={open} />}
    </>
  );
}
