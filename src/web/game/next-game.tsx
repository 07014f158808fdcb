// The way from one game to the next that waits.

import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Color } from "../../engine/index.ts";
import { MINUTE, SECOND } from "../../game/limits.ts";
import { turnKey } from "../../game/match.ts";
import { type Game, isTurnOf } from "../../game/view.ts";
import { myGames, pathToSeat } from "../data/games.ts";
import { say } from "../data/language.ts";
import { lastHeard, readWaiting, waitingElsewhere } from "../data/next-games.ts";
import { goesOn, skippedGames } from "../data/preferences.ts";
import { useStore } from "../ui/store.ts";

/** A tap, or a turn that has just ended, trusts what the page has heard within this time. */
const FRESH = 10 * SECOND;

/** The link that skips a game shows no count, so an older list will do for it. */
const RECENT = 10 * MINUTE;

const isFresh = (): boolean => Date.now() - (lastHeard.get()?.at ?? 0) < FRESH;

/** Long enough to see the move land, and for a computer's or a conditional reply to come. */
const PAUSE_AFTER_MOVE = 700;

interface Props {
  game: Game;
  color: Color;
  /** A move is on its way, and its answer will say which games wait. */
  isMoving: boolean;
}

/** It stands where "Play" was, or on the player's own turn is a quiet link to skip the game. */
export function NextGame({ game, color, isMoving }: Props): JSX.Element | null {
  const myTurn = isTurnOf(game, color);
  const { games, readAt = 0, partReadAt = 0 } = useStore(myGames);
  const heard = useStore(lastHeard);
  const turnBegan = useRef(0);
  useEffect(() => {
    turnBegan.current = Date.now();
  }, [myTurn]);
  useEffect(() => {
    if (isMoving) return;
    const isListed = games.some((known) => known.game.id === game.id && known.opponentId !== undefined);
    const isRecent = isListed && Date.now() - Math.max(readAt, partReadAt) < RECENT;
    if (!isFresh() && !(myTurn && isRecent)) void readWaiting(game.id);
    const readInView = (): unknown => document.hidden || myTurn || readWaiting(game.id);
    document.addEventListener("visibilitychange", readInView);
    return () => document.removeEventListener("visibilitychange", readInView);
  }, [myTurn, myTurn || turnKey(game), isMoving]);

  const waiting = waitingElsewhere(game.id, useStore(skippedGames));
  async function go(event: Event): Promise<void> {
    skippedGames.update((ids = []) => [...ids.filter((id) => id !== game.id), ...(myTurn ? [game.id] : [])]);
    if (isFresh()) return;
    event.preventDefault();
    await readWaiting(game.id);
    const [next] = waitingElsewhere(game.id, skippedGames.get());
    if (next) location.assign(pathToSeat(next));
  }
  const wasMoving = useRef(false);
  useEffect(() => {
    const hasMoved = wasMoving.current && !isMoving && !myTurn && !game.result;
    wasMoving.current = isMoving;
    const [next] = waiting;
    if (!hasMoved || !next || !goesOn.get()) return;
    const timer = setTimeout(() => location.assign(pathToSeat(next)), PAUSE_AFTER_MOVE);
    // Whoever touches the page meanwhile wants to stay.
    const stay = (): void => clearTimeout(timer);
    for (const type of ["click", "keydown"]) addEventListener(type, stay, { once: true });
    return stay;
  }, [isMoving, myTurn]);

  const isCountTrue = !isMoving && !!heard && heard.at > turnBegan.current - FRESH;
  if (!waiting[0] || !(myTurn || isCountTrue)) return null;
  return (
    <a
      class={myTurn ? "button plain skip-game" : "button primary next-game"}
      href={pathToSeat(waiting[0])}
      onClick={go}
    >
      {myTurn ? say("myGames.skip") : say("myGames.next", { count: waiting.length })}&nbsp;<span aria-hidden>→</span>
    </a>
  );
}
