import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { PlayerView } from "../../api/player.ts";
import { api } from "../data/api.ts";
import { hasCode, PageError } from "../data/errors.ts";
import { changeIdentity, playerKey } from "../data/identity.ts";
import { say } from "../data/language.ts";
import { findKey } from "../data/player.ts";
import { switchPlayer } from "../data/player-changes.ts";
import { Alert, useAction } from "../ui/action.tsx";
import { Button } from "../ui/controls.tsx";
import { goBack } from "../who/way-back.ts";

/** Gives nothing if the key is refused. */
const playerOf = (token: string): Promise<PlayerView | undefined> =>
  api("GET /api/me", { token }).catch((error) => {
    if (!hasCode(error, "unauthorized")) throw error;
    return undefined;
  });

/** It always asks: even a browser with no games would give the link's sender those that it starts later. */
export function OpenLink({ linkKey }: { linkKey: string }): JSX.Element {
  const [linked, setLinked] = useState<PlayerView>();
  const action = useAction();
  async function read(): Promise<void> {
    const [own, found] = await Promise.all([findKey(), playerOf(linkKey)]);
    if (!found) throw new PageError("openLink.dead");
    if (own === linkKey) return goBack();
    if (own && !(await playerOf(own))) changeIdentity({ type: "keyRefused", key: own });
    setLinked(found);
  }
  useEffect(() => void action.run(read), []);

  if (!linked) {
    if (!action.error) return <p>{say("site.loading")}</p>;
    return (
      <>
        <Alert text={action.error} />
        <div class="menu">
          <Button label={say("site.retry")} onClick={() => action.run(read)} />
          <Button label={say("openLink.cancel")} onClick={goBack} />
        </div>
      </>
    );
  }
  const hasGames = !!playerKey();
  return (
    <section class="card">
      <h2>{say("openLink.title")}</h2>
      <p>
        {say(linked.name ? "openLink.named" : "openLink.unnamed", { name: linked.name, count: linked.gamesInProgress })}
      </p>
      <p class="alert">{say(hasGames ? "openLink.handsOver" : "openLink.later")}</p>
      {hasGames && <p>{say("openLink.endsOld")}</p>}
      <div class="menu">
        <Button label={say("openLink.cancel")} onClick={goBack} />
        <Button
          label={say(hasGames ? "openLink.merge" : "openLink.use")}
          primary={!hasGames}
          onClick={() => action.run(() => switchPlayer(linkKey).then(goBack))}
        />
      </div>
      <Alert text={action.error} />
    </section>
  );
}
