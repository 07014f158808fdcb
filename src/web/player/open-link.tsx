import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { PlayerView } from "../../api/player.ts";
import { OPEN_LINK } from "../../text/player.ts";
import { SITE } from "../../text/site.ts";
import { api, hasCode } from "../client/api.ts";
import { say } from "../client/language.ts";
import { dropKey, playerKey, restoreKey } from "../client/player.ts";
import { allSeats } from "../client/seats.ts";
import { Alert, useAction } from "../ui/action.tsx";
import { Button } from "../ui/controls.tsx";
import { adoptKey } from "./changes.ts";

/** Nothing if the key is refused. */
const playerOf = (token: string): Promise<PlayerView | undefined> =>
  api("GET /api/me", { token }).catch((error) => {
    if (!hasCode(error, "unauthorized")) throw error;
    return undefined;
  });

const goHome = (): void => location.replace("/");

/** It always asks: even a browser with no games would give the link's sender those that it starts later. */
export function OpenLink({ linkKey }: { linkKey: string }): JSX.Element {
  const [owner, setOwner] = useState<PlayerView>();
  const action = useAction();
  async function read(): Promise<void> {
    const [own, found] = await Promise.all([restoreKey(), playerOf(linkKey)]);
    if (!found) throw new Error(say(OPEN_LINK.dead));
    if (own === linkKey) return goHome();
    if (own && !(await playerOf(own))) dropKey(own);
    setOwner(found);
  }
  useEffect(() => void action.run(read), []);

  if (!owner) {
    if (!action.error) return <p>{say(SITE.loading)}</p>;
    return (
      <>
        <Alert text={action.error} />
        <div class="menu">
          <Button label={SITE.retry} onClick={() => action.run(read)} />
          <Button label={SITE.home} onClick={goHome} />
        </div>
      </>
    );
  }
  const hasGames = !!playerKey() || allSeats().length > 0;
  return (
    <section class="card">
      <h2>{say(OPEN_LINK.title)}</h2>
      <p>{say(owner.name ? OPEN_LINK.named : OPEN_LINK.unnamed, { name: owner.name, count: owner.gamesInProgress })}</p>
      <p class="alert">{say(hasGames ? OPEN_LINK.handsOver : OPEN_LINK.later)}</p>
      {playerKey() && <p>{say(OPEN_LINK.endsOld)}</p>}
      <div class="menu">
        <Button label={OPEN_LINK.cancel} onClick={goHome} />
        <Button
          label={hasGames ? OPEN_LINK.merge : OPEN_LINK.use}
          primary={!hasGames}
          onClick={() => action.run(() => adoptKey(linkKey).then(goHome))}
        />
      </div>
      <Alert text={action.error} />
    </section>
  );
}
