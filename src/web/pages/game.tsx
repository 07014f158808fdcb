import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { WAITING } from "../../text/board.ts";
import { SITE } from "../../text/site.ts";
import { toFragment, tokenInFragment } from "../client/address.ts";
import { say } from "../client/language.ts";
import { save } from "../client/storage.ts";
import { useSession } from "../game/session.ts";
import { Table } from "../game/table.tsx";
import { lazy } from "../ui/controls.tsx";
import { mount } from "../ui/mount.tsx";

const LastKnown = lazy(async () => (await import("../game/last-known.tsx")).LastKnown);

/** A network can be silent without ever failing. */
const PATIENCE = 5000;
const id = location.pathname.split("/")[2] || "unknown";

function GamePage(): JSX.Element {
  const { session, online, gone, notice } = useSession(id);
  const [slow, setSlow] = useState(false);
  useEffect(() => void setTimeout(setSlow, PATIENCE, true), []);
  const seated = !!session?.me;
  useEffect(() => {
    const invite = seated ? undefined : tokenInFragment("invite");
    if (seated || invite) save("lastGame", location.pathname + toFragment({ invite }));
  }, [seated]);
  if (session && !gone) return <Table session={session} alerts={[notice, !online && say(WAITING.offline)]} />;
  if (!gone && (slow || !online)) return <LastKnown id={id} why={say(online ? SITE.loading : WAITING.offline)} />;
  return (
    <div class="column">
      <h1>{gone || say(SITE.loading)}</h1>
      {gone && <a href="/">{say(SITE.home)}</a>}
    </div>
  );
}

mount("game", GamePage);
