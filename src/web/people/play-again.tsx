// Invites someone whom the player has played before.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Clock } from "../../game/match.ts";
import { visibleName } from "../../game/names.ts";
import { api } from "../data/api.ts";
import { playerKey } from "../data/identity.ts";
import { say } from "../data/language.ts";
import { withKey } from "../data/player.ts";
import { Alert, useAction } from "../ui/action.tsx";
import { Button, Dialog } from "../ui/controls.tsx";
import { ClockAndColor, clockIn, colorIn } from "../ui/term-fields.tsx";

export interface PlayAgainProps {
  opponent: { id: string; name: string };
  /** The clock of their last game. */
  clock: Clock | null;
  onSent?: () => unknown;
}

export function InviteDialog({
  opponent,
  clock,
  onSent,
  onClose,
}: PlayAgainProps & { onClose: () => void }): JSX.Element {
  const action = useAction();
  const [isSent, setSent] = useState(false);
  const name = visibleName(opponent.name) || say("game.opponent");
  async function send(fields: FormData): Promise<void> {
    const body = { opponent: opponent.id, clock: clockIn(fields), color: colorIn(fields) };
    await withKey(playerKey() ?? "", (asPlayer) => api("POST /api/challenges", { ...asPlayer, body }));
    setSent(true);
    onSent?.();
  }
  return (
    <Dialog title={say("people.playAgain")} onClose={onClose}>
      {isSent ? (
        <p role="status" class="card">
          {say("invitation.sent", { name })}
        </p>
      ) : (
        <form class="card" onSubmit={action.submit(send)}>
          <ClockAndColor usual={clock} isClockOptional />
          <Button label={say("invitation.send", { name })} primary />
          <Alert text={action.error} />
        </form>
      )}
    </Dialog>
  );
}

interface ButtonProps extends PlayAgainProps {
  label?: string;
  look?: "primary" | "plain";
}

export function PlayAgain({ label = say("people.playAgain"), look, ...props }: ButtonProps): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button type="button" class={look} onClick={() => setOpen(true)}>
        {label}
      </button>
      {isOpen && <InviteDialog {...props} onClose={() => setOpen(false)} />}
    </>
  );
}
