import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Challenge } from "../../api/index.ts";
import { frameSnippet, widgetSnippet } from "../../picture/embed.ts";
import { embedFragment, RECORD_FRAME } from "../../picture/embed-address.ts";
import { forbiddenIn } from "../../text/challenge.ts";
import { MY_GAMES } from "../../text/home.ts";
import { INVITING, JOINING } from "../../text/inviting.ts";
import { LOBBY, OWN_CHALLENGE } from "../../text/lobby.ts";
import { SHARE } from "../../text/panels.ts";
import { SIDES } from "../../text/sides.ts";
import { describeClock } from "../../text/time.ts";
import { api } from "../client/api.ts";
import { lang, say } from "../client/language.ts";
import { isNotified } from "../client/notified.ts";
import { PlayerNotifications } from "../notifications/player-notifications.tsx";
import type { Me } from "../player/me.ts";
import { Alert, useAction } from "../ui/action.tsx";
import { Button, Copyable, Dialog } from "../ui/controls.tsx";
import { QrCode } from "../ui/qr.tsx";
import { Snippets } from "../ui/share.tsx";
import { standingOf } from "./own-list.tsx";

function Sharing({ challenge: { id, url } }: { challenge: Challenge }): JSX.Element {
  const [showsCode, setShowsCode] = useState(false);
  const shown = { challenge: id };
  const snippets = [
    { label: SHARE.widget, text: widgetSnippet(location.origin, shown) },
    { label: SHARE.iframe, text: frameSnippet(location.origin + RECORD_FRAME + embedFragment(shown), shown) },
  ];
  return (
    <>
      <Copyable label={SHARE.link} text={url} shareable />
      <Button label={INVITING.code} onClick={() => setShowsCode(true)} />
      {showsCode && (
        <Dialog title={INVITING.code} onClose={() => setShowsCode(false)}>
          <QrCode text={url} label={say(INVITING.scan)} />
          <p class="centred">{say(INVITING.scan)}</p>
        </Dialog>
      )}
      <details>
        <summary>{say(OWN_CHALLENGE.blog)}</summary>
        <Snippets snippets={snippets} />
      </details>
    </>
  );
}

/** A challenge as its owner sees it. */
export function OwnChallenge({ challenge, me }: { challenge: Challenge; me: Me }): JSX.Element {
  const { id, clock, color, status, games } = challenge;
  const action = useAction();
  // The cards stay once a channel is on, to say so.
  const [offersNotice] = useState(() => !isNotified());
  async function close(): Promise<void> {
    if (!confirm(say(OWN_CHALLENGE.closeSure))) return;
    await api("DELETE /api/challenges/{id}", { params: { id }, token: me.key });
    await me.refresh();
  }
  const side = color === "random" ? [] : [say(JOINING.side, { color: say(SIDES[color]) })];
  return (
    <>
      <h1>{say(OWN_CHALLENGE.title)}</h1>
      <p>{[describeClock(lang, clock), ...side, ...forbiddenIn(say, challenge)].join(" · ")}</p>
      <p role="status" class="urgent">
        {standingOf(challenge)}
      </p>
      {games > 0 && <a href="/">{say(MY_GAMES.title)}</a>}
      {status === "closed" ? (
        <a class="button primary" href="/challenge">
          {say(LOBBY.post)}
        </a>
      ) : (
        <>
          <div class="card">
            <p>{say(challenge.public ? OWN_CHALLENGE.public : OWN_CHALLENGE.private)}</p>
            <Sharing challenge={challenge} />
          </div>
          {!isNotified() && <p class="urgent">{say(OWN_CHALLENGE.notify)}</p>}
          {offersNotice && <PlayerNotifications me={me} />}
          <a href="/play">{say(LOBBY.computer)}</a>
          <Button label={OWN_CHALLENGE.close} onClick={() => action.run(close)} />
          <Alert text={action.error} />
        </>
      )}
    </>
  );
}
