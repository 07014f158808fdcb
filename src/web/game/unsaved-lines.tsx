import type { JSX } from "preact";
import { exploredLinesIn } from "../data/preferences.ts";
import type { HeldSeat, Session } from "../data/session.ts";
import { lazy } from "../ui/loading.tsx";
import { useStore } from "../ui/store.ts";

const SaveLines = lazy(async () => (await import("./explore/hooks.ts")).SaveLines, { quiet: true });

/** Lines that were explored offline go to the server as soon as they can, though Explore is closed. */
export function UnsavedLines({ session, me }: { session: Session; me: HeldSeat }): JSX.Element | null {
  const lines = useStore(exploredLinesIn(me.id, me.color));
  return lines?.unsaved.length && session.online && !session.game.result ? (
    <SaveLines session={session} me={me} />
  ) : null;
}
