import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { MENU } from "../../text/game-menu.ts";
import { PRIVATE_LINK } from "../../text/panels.ts";
import { postIdempotent } from "../client/api.ts";
import { say } from "../client/language.ts";
import { Alert, useAction } from "../ui/action.tsx";
import { Button, Copyable } from "../ui/controls.tsx";
import type { Session } from "./session.ts";

export function PrivateLink({ session: { game, me, sitDown } }: { session: Session }): JSX.Element {
  const action = useAction();
  const [replaced, setReplaced] = useState(false);
  async function replace(): Promise<void> {
    if (!confirm(say(PRIVATE_LINK.replaceSure))) return;
    sitDown(await postIdempotent("POST /api/games/{id}/seat/token", { params: { id: game.id }, token: me!.token }));
    setReplaced(true);
  }
  return (
    <>
      <p role="status">{say(replaced ? PRIVATE_LINK.replaced : PRIVATE_LINK.why)}</p>
      <Copyable label={MENU.privateLink} text={`${location.origin}/g/${game.id}#seat=${me?.token}`} />
      <Button label={PRIVATE_LINK.replace} onClick={() => action.run(replace)} />
      <Alert text={action.error || (replaced && !!game.rematch && say(PRIVATE_LINK.rematch))} />
    </>
  );
}
