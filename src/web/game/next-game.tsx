import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { myGames, pathToGame, waitingElsewhere } from "../data/games.ts";
import { say } from "../data/language.ts";
import { readListUnlessRecent } from "../data/read-games.ts";
import { useStore } from "../ui/store.ts";

export function NextGame({ id }: { id: string }): JSX.Element | null {
  // If this fails, the last known list will do.
  useEffect(() => void readListUnlessRecent().catch(() => undefined), []);
  const waiting = waitingElsewhere(useStore(myGames).entries, id);
  return waiting[0] ? (
    <a class="button primary next-game" href={pathToGame(waiting[0])}>
      {say("myGames.next", { count: waiting.length })} <span aria-hidden>→</span>
    </a>
  ) : null;
}
