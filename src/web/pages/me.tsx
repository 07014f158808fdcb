import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { identity, keyOf } from "../data/identity.ts";
import { say } from "../data/language.ts";
import { passes } from "../data/passes.ts";
import { findKey, startAfresh } from "../data/player.ts";
import { PlayerNotifications } from "../notifications/cards.tsx";
import { QuietGames } from "../notifications/quiet-games.tsx";
import { LoadSeats } from "../settings/load-seats.tsx";
import { OpenLink } from "../settings/open-link.tsx";
import { Playing } from "../settings/playing.tsx";
import { Blocked, Devices, Name } from "../settings/profile.tsx";
import { Safety } from "../settings/safety.tsx";
import { Vacation } from "../settings/vacation.tsx";
import { Alert, useAction } from "../ui/action.tsx";
import { tokenInFragment } from "../ui/address.ts";
import { Button, Setting } from "../ui/controls.tsx";
import { mount } from "../ui/mount.tsx";
import { usePlayer } from "../ui/player.ts";
import { useStore } from "../ui/store.ts";
import { GuestNotice } from "../who/guest.tsx";
import { MailMyLink } from "../who/mail-my-link.tsx";
import { PasteLink } from "../who/paste-link.tsx";
import { WhoDialog } from "../who/played-before.tsx";

function WithPlayer({ playerKey }: { playerKey: string }): JSX.Element {
  const { player, error, reread } = usePlayer();
  return (
    <>
      <Alert text={error} />
      {error && <Button label={say("site.retry")} onClick={reread} />}
      {!player && !error && <p>{say("site.loading")}</p>}
      {player && (
        <>
          {player.pending && <p role="status">{say("settings.pending")}</p>}
          <div class="settings-list">
            <Name player={player} />
            <Vacation player={player} />
            <Devices playerKey={playerKey} />
            <Blocked player={player} />
          </div>
          <h2>{say("playerChannels.title")}</h2>
          <PlayerNotifications player={player} />
          <QuietGames player={player} />
        </>
      )}
    </>
  );
}

function Refused(): JSX.Element {
  const action = useAction();
  return (
    <>
      <Alert text={say("settings.refused")} />
      <Button label={say("settings.startAfresh")} onClick={() => action.run(startAfresh)} />
      <Alert text={action.error} />
    </>
  );
}

function Settings(): JSX.Element {
  const who = useStore(identity);
  const guest = useStore(passes).find(({ status }) => status === "owned");
  const [isReady, setReady] = useState(false);
  useEffect(() => void findKey().then(() => setReady(true)), []);
  if (!isReady) return <p>{say("site.loading")}</p>;
  const key = keyOf(who);
  return (
    <>
      {key && <WithPlayer key={key} playerKey={key} />}
      {!key &&
        (who.status === "refused" ? (
          <Refused />
        ) : guest ? (
          <>
            <p>{say("settings.guest")}</p>
            <GuestNotice pass={guest} />
          </>
        ) : (
          who.status !== "deleted" && <p>{say("settings.none")}</p>
        ))}
      <div class="settings-list">
        <Playing />
        <Setting title={say("mailMyLink.title")} startsOpen={!key && !guest}>
          <MailMyLink />
          <p>{say("who.otherDevice")}</p>
          <PasteLink label={say("who.paste")} />
          <LoadSeats />
        </Setting>
        <Safety />
      </div>
      <WhoDialog />
    </>
  );
}

function MePage(): JSX.Element {
  const linkKey = tokenInFragment("key");
  return (
    <div class="column">
      <h1>{say("pages.me")}</h1>
      {linkKey ? <OpenLink linkKey={linkKey} /> : <Settings />}
    </div>
  );
}

mount("me", MePage);
