import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Challenge, PlayerView } from "../../api/index.ts";
import { frameSnippet, widgetSnippet } from "../../picture/embed.ts";
import { embedFragment, RECORD_FRAME } from "../../picture/embed-address.ts";
import { describeClock, forbiddenIn } from "../../text/terms.ts";
import { api } from "../data/api.ts";
import { identity, isNotified, playerKey } from "../data/identity.ts";
import { say } from "../data/language.ts";
import { readPlayer } from "../data/player.ts";
import { PlayerNotifications } from "../notifications/cards.tsx";
import { QrButton } from "../share/qr.tsx";
import type { Snippet } from "../share/snippets.tsx";
import { Snippets } from "../share/snippets.tsx";
import { Alert, useAction } from "../ui/action.tsx";
import { Button, Copyable } from "../ui/controls.tsx";
import { useStore } from "../ui/store.ts";
import { describeStatus } from "./list.tsx";

function Sharing({ challenge: { id, url } }: { challenge: Challenge }): JSX.Element {
  const shown = { challenge: id };
  const snippets: Snippet[] = [
    { label: "share.widget", text: widgetSnippet(location.origin, shown) },
    { label: "share.iframe", text: frameSnippet(location.origin + RECORD_FRAME + embedFragment(shown), shown) },
  ];
  return (
    <>
      <Copyable label={say("share.link")} text={url} shareable />
      <QrButton url={url} />
      <details>
        <summary>{say("ownChallenge.blog")}</summary>
        <Snippets snippets={snippets} />
      </details>
    </>
  );
}

/** A challenge as the player who posted it sees it. */
export function OwnChallenge({ challenge, player }: { challenge: Challenge; player: PlayerView }): JSX.Element {
  const { id, clock, color, status, games } = challenge;
  const action = useAction();
  const isTold = isNotified(useStore(identity));
  // The cards stay once a channel is on, to say so.
  const [offersNotice] = useState(!isTold);
  async function close(): Promise<void> {
    if (!confirm(say("ownChallenge.closeSure"))) return;
    await api("DELETE /api/challenges/{id}", { params: { id }, token: playerKey() ?? "" });
    await readPlayer();
  }
  const side = color === "random" ? [] : [say("join.side", { color: say(`sides.${color}`) })];
  return (
    <>
      <h1>{say("ownChallenge.title")}</h1>
      <p>{[describeClock(say, clock), ...side, ...forbiddenIn(say, challenge)].join(" · ")}</p>
      <p role="status" class="urgent">
        {describeStatus(challenge)}
      </p>
      {games > 0 && <a href="/">{say("myGames.title")}</a>}
      {status === "closed" ? (
        <a class="button primary" href="/challenge">
          {say("lobby.post")}
        </a>
      ) : (
        <>
          <div class="card">
            <p>{say(challenge.public ? "ownChallenge.public" : "ownChallenge.private")}</p>
            <Sharing challenge={challenge} />
          </div>
          {!isTold && <p class="urgent">{say("ownChallenge.notify")}</p>}
          {offersNotice && <PlayerNotifications player={player} />}
          <a href="/play">{say("lobby.computer")}</a>
          <Button label={say("ownChallenge.close")} onClick={() => action.run(close)} />
          <Alert text={action.error} />
        </>
      )}
    </>
  );
}
