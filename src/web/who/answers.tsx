// What the dialog "Played before?" holds.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { api } from "../data/api.ts";
import { hasCode } from "../data/errors.ts";
import { identity } from "../data/identity.ts";
import { say } from "../data/language.ts";
import type { Pass } from "../data/passes.ts";
import type { WhoQuestion } from "../data/player.ts";
import { Button } from "../ui/controls.tsx";
import { useLoading } from "../ui/loading.tsx";
import { useStore } from "../ui/store.ts";
import { MailMyLink } from "./mail-my-link.tsx";
import { PasteLink } from "./paste-link.tsx";
import { noteWayBack } from "./way-back.ts";

const FromOtherDevice = (): JSX.Element => (
  <>
    <p>{say("who.otherDevice")}</p>
    <PasteLink label={say("who.paste")} />
  </>
);

/** Has the seat's player mailed their link, as soon as it is shown. */
function GetMyGames({ guest: { id, token } }: { guest: Pass }): JSX.Element {
  const { value, failure } = useLoading(() =>
    api("POST /api/games/{id}/seat/recovery", { params: { id }, token }).catch((error) => {
      if (!hasCode(error, "no_channel", "unauthorized", "address_blocked")) throw error;
      return { minutes: 0 };
    }),
  );
  if (!value && !failure) return <p role="status">{say("site.sending")}</p>;
  if (value?.minutes) return <p role="status">{say("who.mailed", { count: value.minutes })}</p>;
  return (
    <>
      {failure ?? <p role="status">{say("who.cannotMail")}</p>}
      <FromOtherDevice />
    </>
  );
}

export function Answers({ question: { guest, answer } }: { question: WhoQuestion }): JSX.Element {
  const { status } = useStore(identity);
  const [isThem, setThem] = useState(!answer);
  // A guest who asks for all their games wants their list. Anyone else was about to do something here.
  useEffect(() => void noteWayBack(guest && !answer ? "/" : location.pathname + location.hash), []);
  if (guest && isThem) {
    return (
      <div class="stack">
        <GetMyGames guest={guest} />
      </div>
    );
  }
  return (
    <div class="stack">
      {guest ? (
        <>
          <p>{guest.name ? say("who.guestOf", { name: guest.name }) : say("who.guestOfSomeone")}</p>
          <Button label={say("who.yes")} primary onClick={() => setThem(true)} />
        </>
      ) : (
        <>
          {status === "refused" && <p class="alert">{say("settings.refused")}</p>}
          <MailMyLink />
          <FromOtherDevice />
        </>
      )}
      {answer && <Button label={say(guest ? "who.no" : "settings.startAfresh")} onClick={() => answer(true)} />}
    </div>
  );
}
