import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Game } from "../../api/index.ts";
import { MENU } from "../../text/game-menu.ts";
import { PRIVATE_LINK } from "../../text/panels.ts";
import { postIdempotent } from "../client/api.ts";
import { say } from "../client/language.ts";
import type { SavedSeat } from "../client/seats.ts";
import { Alert, useAction } from "../ui/action.tsx";
import { Button, Copyable } from "../ui/controls.tsx";
import { replaceRematchLinks } from "./rematch-links.ts";
import type { Session } from "./session.ts";

function Rematches({ game, me }: { game: Game; me: SavedSeat }): JSX.Element {
  const action = useAction();
  const [missed, setMissed] = useState<number>();
  if (missed === 0) return <p role="status">{say(PRIVATE_LINK.rematchesReplaced)}</p>;
  if (missed) return <Alert text={say(PRIVATE_LINK.rematchesMissed, { count: missed })} />;
  const replace = (): Promise<void> => action.run(async () => setMissed(await replaceRematchLinks(game, me)));
  return (
    <div class="card">
      <p>{say(PRIVATE_LINK.rematches)}</p>
      <Button label={PRIVATE_LINK.replaceRematches} primary onClick={replace} />
      <Alert text={action.error} />
    </div>
  );
}

export function PrivateLink({ session: { game, me, changeLink } }: { session: Session }): JSX.Element {
  const action = useAction(me?.token);
  // The new link may also come later, when the page repeats a request whose answer was lost.
  const [firstToken] = useState(me?.token);
  const replaced = me?.token !== firstToken;
  async function replace(): Promise<void> {
    if (!confirm(say(PRIVATE_LINK.replaceSure))) return;
    await changeLink((asSeat) => postIdempotent("POST /api/games/{id}/seat/token", asSeat));
  }
  return (
    <>
      <p role="status">{say(replaced ? PRIVATE_LINK.replaced : PRIVATE_LINK.why)}</p>
      <Copyable label={MENU.privateLink} text={`${location.origin}/g/${game.id}#seat=${me?.token}`} />
      <Button label={PRIVATE_LINK.replace} onClick={() => action.run(replace)} />
      <Alert text={action.error} />
      {replaced && game.rematch && me && <Rematches key={me.token} game={game} me={me} />}
    </>
  );
}
