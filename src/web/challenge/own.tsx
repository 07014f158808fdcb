import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Challenge } from "../../api/index.ts";
import { USUAL_LEVEL } from "../../game/match.ts";
import { describeClock, forbiddenIn } from "../../text/terms.ts";
import { identity, isNotified } from "../data/identity.ts";
import { say } from "../data/language.ts";
import { createGame } from "../new-game/start.ts";
import { PlayerNotifications } from "../notifications/cards.tsx";
import { AskName } from "../people/ask-name.tsx";
import { QrButton } from "../share/qr.tsx";
import { embedSnippets, Snippets } from "../share/snippets.tsx";
import { Alert, useAction } from "../ui/action.tsx";
import { leaveFor } from "../ui/address.ts";
import { askFirst } from "../ui/ask.tsx";
import { Button, Copyable } from "../ui/controls.tsx";
import { usePlayer } from "../ui/player.ts";
import { usePolling } from "../ui/poll.ts";
import { useStore } from "../ui/store.ts";
import { closeChallenge } from "./actions.ts";
import { describeStatus, titleOfOwn } from "./list.tsx";

function Sharing({ challenge: { id, url } }: { challenge: Challenge }): JSX.Element {
  return (
    <>
      <Copyable label={say("share.link")} text={url} shareable />
      <QrButton url={url} />
      <details>
        <summary>{say("ownChallenge.blog")}</summary>
        <Snippets snippets={embedSnippets({ challenge: id })} />
      </details>
    </>
  );
}

interface Props {
  challenge: Challenge;
  reread: () => Promise<void>;
}

/** A challenge as the player who posted it sees it. A wish leads to its game as soon as that begins. */
export function OwnChallenge({ challenge, reread }: Props): JSX.Element {
  const { id, kind, clock, color, status, games, game } = challenge;
  const action = useAction();
  const { player } = usePlayer();
  const isTold = isNotified(useStore(identity));
  // The cards stay once a channel is on, to say so.
  const [offersNotice] = useState(!isTold);
  usePolling(status !== "closed", reread);
  useEffect(() => void (game && location.replace(`/g/${game}`)), [game]);
  async function close(): Promise<void> {
    if (!kind && !(await askFirst(say("ownChallenge.closeSure"), say("ownChallenge.close")))) return;
    await closeChallenge(id);
    await (kind ? leaveFor("/") : reread());
  }
  const playComputer = (): Promise<void> => createGame({ computer: USUAL_LEVEL, color: "white", clock });
  const side = color === "random" ? [] : [say("join.side", { color: say(`sides.${color}`) })];
  return (
    <>
      <h1>{titleOfOwn(challenge)}</h1>
      <p>{[describeClock(say, clock), ...side, ...forbiddenIn(say, challenge)].join(" · ")}</p>
      <p role="status" class="urgent">
        {describeStatus(challenge)}
      </p>
      {(games > 0 || status === "closed") && <a href="/">{say("myGames.title")}</a>}
      {status !== "closed" && (
        <>
          {kind === "wish" && (
            <>
              <Button label={say("lobby.computer")} primary onClick={() => action.run(playComputer)} />
              <small>{say("wish.goesOn")}</small>
            </>
          )}
          <AskName given={challenge.name} />
          {!kind && (
            <div class="card">
              <p>{say(challenge.public ? "ownChallenge.public" : "ownChallenge.private")}</p>
              <Sharing challenge={challenge} />
            </div>
          )}
          {!isTold && <p>{say("ownChallenge.notify")}</p>}
          {offersNotice && player && <PlayerNotifications player={player} />}
          <Button label={say(kind ? "wish.stop" : "ownChallenge.close")} onClick={() => action.run(close)} />
          <Alert text={action.error} />
        </>
      )}
    </>
  );
}
