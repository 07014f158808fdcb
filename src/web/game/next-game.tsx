// The way from one game to the next that waits.

import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Color } from "../../engine/index.ts";
import { SECOND } from "../../game/limits.ts";
import { turnKey } from "../../game/match.ts";
import { type Game, isTurnOf } from "../../game/view.ts";
import { listEntries, myGames, pathToGame, RECENT, waitingElsewhere } from "../data/games.ts";
import { say } from "../data/language.ts";
import { skippedGames } from "../data/preferences.ts";
import { listReadAt, readGamesInProgress } from "../data/read-games.ts";
import { useStore } from "../ui/store.ts";

/** A tap trusts a list that is younger than this. */
const FRESH = 10 * SECOND;

/**
 * Once the player has moved, the list is read again, so that its count is true. Before, the link only skips this game
 * and shows no count, which spares a request.
 */
export function NextGame({ game, color }: { game: Game; color: Color }): JSX.Element | null {
  const myTurn = isTurnOf(game, color);
  const isFirstTurn = useRef(true);
  const readAt = useRef(0);
  const [isRead, setRead] = useState(false);
  async function read(): Promise<void> {
    // If this fails, the last known list will do.
    await readGamesInProgress(game.id).catch(() => undefined);
    readAt.current = Date.now();
  }
  useEffect(() => {
    const readInView = (): unknown => document.hidden || myTurn || read();
    // The page may have read the list itself, to find its seat.
    const since = myTurn ? Date.now() - RECENT : isFirstTurn.current ? performance.timeOrigin : Infinity;
    const isKnown = listReadAt(game.id) > since;
    isFirstTurn.current = false;
    setRead(isKnown && !myTurn);
    let isCurrent = true;
    if (!isKnown) void read().then(() => isCurrent && setRead(!myTurn));
    document.addEventListener("visibilitychange", readInView);
    return () => {
      isCurrent = false;
      document.removeEventListener("visibilitychange", readInView);
    };
  }, [myTurn, myTurn || turnKey(game)]);

  const waiting = waitingElsewhere(useStore(myGames).entries, game.id, useStore(skippedGames));
  async function go(event: Event): Promise<void> {
    skippedGames.update((ids = []) => [...ids.filter((id) => id !== game.id), ...(myTurn ? [game.id] : [])]);
    if (Date.now() - readAt.current < FRESH) return;
    event.preventDefault();
    await read();
    const [next] = waitingElsewhere(listEntries(), game.id, skippedGames.get());
    if (next) location.assign(pathToGame(next));
  }
  if (!waiting[0] || !(myTurn || isRead)) return null;
  return (
    <a class={myTurn ? "button plain" : "button primary next-game"} href={pathToGame(waiting[0])} onClick={go}>
      {myTurn ? say("myGames.skip") : say("myGames.next", { count: waiting.length })}&nbsp;<span aria-hidden>→</span>
    </a>
  );
}
