import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { describeError } from "../data/errors.ts";
import { say } from "../data/language.ts";
import { lastGamePath } from "../data/preferences.ts";
import type { SessionStore } from "../data/session.ts";
import { networkEffects, openSession } from "../data/session.ts";
import type { OpenedInvite } from "../game/invite.tsx";
import { openInvite } from "../game/invite.tsx";
import { LastKnown } from "../game/last-known.tsx";
import { Table } from "../game/table.tsx";
import { setFragment, toFragment, tokenInFragment } from "../ui/address.ts";
import { mount } from "../ui/mount.tsx";
import { useStore } from "../ui/store.ts";

/** A network can be silent without ever failing, so after this long the last known position is shown. */
const SILENCE = 5000;

const id = location.pathname.split("/")[2] || "unknown";

function startGame(): SessionStore & { invite: OpenedInvite | undefined } {
  const effects = { ...networkEffects(id, location.origin), showToken: (seat?: string) => setFragment({ seat }) };
  const session = openSession(id, tokenInFragment("seat"), effects);
  return { ...session, invite: openInvite(id, session.actions.showGame) };
}

function GamePage(): JSX.Element {
  const [{ state: store, actions, invite }] = useState(startGame);
  const state = useStore(store);
  const { game, me, unchecked, online, gone, warning } = state;
  const [isSlow, setSlow] = useState(false);
  useEffect(() => void setTimeout(setSlow, SILENCE, true), []);
  const isSeated = !!game && !unchecked && !!me;
  useEffect(() => {
    if (isSeated || invite)
      lastGamePath.save(location.pathname + toFragment({ invite: isSeated ? "" : invite?.token }));
  }, [isSeated]);

  if (gone) {
    return (
      <div class="column">
        <h1>{describeError(say, gone)}</h1>
        <a href="/">{say("site.home")}</a>
      </div>
    );
  }
  if (game && !unchecked) {
    const alerts = [warning && describeError(say, warning), !online && say("waiting.offline")];
    return <Table session={{ ...state, ...actions, game }} invite={invite} alerts={alerts} />;
  }
  if (isSlow || !online) return <LastKnown id={id} why={say(online ? "site.loading" : "waiting.offline")} />;
  return (
    <div class="column">
      <h1>{say("site.loading")}</h1>
    </div>
  );
}

mount("game", GamePage);
