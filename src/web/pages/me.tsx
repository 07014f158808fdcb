import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { PLAYER } from "../../text/player.ts";
import { PAGE_TITLES, SITE } from "../../text/site.ts";
import { tokenInFragment } from "../client/address.ts";
import { say } from "../client/language.ts";
import { followPlayer, keyWasRefused, playerKey, restoreKey, takeInSeats } from "../client/player.ts";
import { MailMyLink } from "../notifications/mail-my-link.tsx";
import { PlayerNotifications } from "../notifications/player-notifications.tsx";
import { Blocked } from "../player/blocked.tsx";
import { startAfresh } from "../player/changes.ts";
import { Devices } from "../player/devices.tsx";
import { useMe } from "../player/me.ts";
import { Name } from "../player/name.tsx";
import { OpenLink } from "../player/open-link.tsx";
import { Privacy } from "../player/privacy.tsx";
import { Vacation } from "../player/vacation.tsx";
import { Alert } from "../ui/action.tsx";
import { Button } from "../ui/controls.tsx";
import { mount } from "../ui/mount.tsx";

function WithPlayer({ playerKey }: { playerKey: string }): JSX.Element {
  const { me, reading, refresh } = useMe(playerKey);
  return (
    <>
      <Alert text={reading.error} />
      {reading.error && <Button label={SITE.retry} onClick={() => reading.run(refresh)} />}
      {!me && !reading.error && <p>{say(SITE.loading)}</p>}
      {me && (
        <>
          {me.player.pending && <p role="status">{say(PLAYER.pending)}</p>}
          <Name me={me} />
          <Devices playerKey={playerKey} />
          <PlayerNotifications me={me} />
          <Vacation me={me} />
          <Blocked me={me} />
        </>
      )}
    </>
  );
}

const WithoutPlayer = ({ refused, onChange }: { refused: boolean; onChange: () => void }): JSX.Element => (
  <>
    {refused ? <Alert text={say(PLAYER.refused)} /> : <p>{say(PLAYER.none)}</p>}
    {refused && <Button label={PLAYER.startAfresh} onClick={() => startAfresh().then(onChange)} />}
  </>
);

function Settings(): JSX.Element {
  const [held, setHeld] = useState<{ key?: string; refused: boolean }>();
  const look = (): void => setHeld({ key: playerKey(), refused: keyWasRefused() });
  useEffect(() => {
    void restoreKey().then(takeInSeats).then(look);
    return followPlayer(look);
  }, []);
  if (!held) return <p>{say(SITE.loading)}</p>;
  const { key, refused } = held;
  return (
    <>
      {key ? <WithPlayer key={key} playerKey={key} /> : <WithoutPlayer refused={refused} onChange={look} />}
      <MailMyLink />
      <Privacy playerKey={key} />
    </>
  );
}

function MePage(): JSX.Element {
  const linkKey = tokenInFragment("key");
  return (
    <div class="column">
      <h1>{say(PAGE_TITLES.me)}</h1>
      {linkKey ? <OpenLink linkKey={linkKey} /> : <Settings />}
    </div>
  );
}

mount("me", MePage);
