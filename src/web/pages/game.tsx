import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { WAITING } from "../../text/board.ts";
import { SITE } from "../../text/site.ts";
import { toFragment, tokenInFragment } from "../client/address.ts";
import { say } from "../client/language.ts";
import { save } from "../client/storage.ts";
import { useSession } from "../game/session.ts";
import { Table } from "../game/table.tsx";
import { mount } from "../ui/mount.tsx";

function GamePage(): JSX.Element {
  const { session, online, gone, notice } = useSession(location.pathname.split("/")[2] || "unknown");
  const seated = !!session?.me;
  useEffect(() => {
    const invite = seated ? undefined : tokenInFragment("invite");
    if (seated || invite) save("lastGame", location.pathname + toFragment({ invite }));
  }, [seated]);
  if (session && !gone) return <Table session={session} alerts={[notice, !online && say(WAITING.offline)]} />;
  return (
    <div class="column">
      <h1>{gone || say(online ? SITE.loading : WAITING.offline)}</h1>
      {gone && <a href="/">{say(SITE.home)}</a>}
    </div>
  );
}

mount("game", GamePage);
