// What a player must notice without looking: it is sounded, and said to a screen reader. A quick game also keeps the screen on.

import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { opponent } from "../../engine/index.ts";
import { SECOND } from "../../game/limits.ts";
import { isTurnOf } from "../../game/view.ts";
import { nameOf } from "../../text/game.ts";
import { say } from "../data/language.ts";
import { clockOffset, serverNow } from "../data/server-time.ts";
import type { Session } from "../data/session.ts";
import { isInView } from "../ui/screen.ts";
import { useStore } from "../ui/store.ts";
import { lowTimeOf } from "./clock.tsx";
import { type Sound, useSounds } from "./sound.ts";

/** A browser lets go of the lock whenever the page is hidden, so it is asked for at each return. */
function useScreenOn(isWanted: boolean): void {
  const isOn = useStore(isInView) && isWanted;
  useEffect(() => {
    const lock = isOn ? navigator.wakeLock?.request("screen").catch(() => undefined) : undefined;
    return () => void lock?.then((held) => held?.release());
  }, [isOn]);
}

/** Calls `onChange` with the value before, whenever `value` changes. */
function useChange<Value>(value: Value, onChange: (before: Value) => unknown): void {
  const last = useRef(value);
  useEffect(() => {
    if (value !== last.current) onChange(last.current);
    last.current = value;
  }, [value]);
}

export function Attention({ session: { game, me, seat, isOpponentThere } }: { session: Session }): JSX.Element {
  const [announcement, setAnnouncement] = useState("");
  const play = useSounds(!!game.quick && !!me);
  const isTicking = !!me && !!game.quick && !!game.deadline;
  const name = me ? nameOf(say, game, opponent(me.color)) : "";
  function tell(sound: Sound, text: string): void {
    play(sound);
    setAnnouncement(text);
    // The same words again must be a change, or they are not read out.
    setTimeout(setAnnouncement, 5 * SECOND, (shown: string) => (shown === text ? "" : shown));
  }
  useScreenOn(isTicking);

  useChange(game.ply, (before) => game.ply > before && play("move"));
  const theirs = seat?.messages.filter(({ by }) => by !== seat.color);
  useChange(theirs?.length, (before = Infinity) => {
    if (theirs && theirs.length > before) tell("news", say("notices.quote", { name, text: theirs.at(-1)!.text }));
  });
  const leaving = useRef<ReturnType<typeof setTimeout>>(undefined);
  useChange(isOpponentThere, (before) => {
    clearTimeout(leaving.current);
    // A page that only reconnects has not left.
    if (isTicking && before && isOpponentThere === false)
      leaving.current = setTimeout(tell, 2 * SECOND, "news", say("gamePage.left", { name }));
  });

  const offset = useStore(clockOffset);
  const wasWarned = useRef(false);
  useEffect(() => {
    if (!isTicking || !isTurnOf(game, me.color)) return;
    const wait = Date.parse(game.deadline!) - lowTimeOf(game.clock!) * SECOND - serverNow();
    // A player whose time stays low is warned once, and not at every move.
    if (wait > 0) wasWarned.current = false;
    const timer = setTimeout(() => {
      if (!wasWarned.current) tell("warning", say("gamePage.lowTime"));
      wasWarned.current = true;
    }, wait);
    return () => clearTimeout(timer);
  }, [game.deadline, isTicking, offset]);

  return (
    <div class="unseen" aria-live="assertive">
      {announcement}
    </div>
  );
}
