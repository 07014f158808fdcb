// A side's time, and the notes on the clock.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Game } from "../../api/index.ts";
import { COLORS, type Color } from "../../engine/index.ts";
import { DAY, SECOND } from "../../game/limits.ts";
import type { Clock } from "../../game/match.ts";
import { nameOf } from "../../text/game.ts";
import { describeClock, describeDuration, describeTimeLeft } from "../../text/terms.ts";
import { localDate, localTime, say } from "../data/language.ts";
import { clockOffset } from "../data/server-time.ts";
import { Icon } from "../ui/controls.tsx";
import { useStore } from "../ui/store.ts";

/** Time is low in its last tenth, or its last day if that is less. */
export const lowTimeOf = (clock: Clock): number =>
  Math.min(("bank" in clock ? clock.bank : clock.perMove) / 10, DAY / SECOND);

export function TimeLeft({ game, color }: { game: Game; color: Color }): JSX.Element | null {
  const [, redraw] = useState({});
  const now = Date.now() + useStore(clockOffset);
  const pausedUntil = Date.parse(game.pausedUntil[color] ?? "") || 0;
  const isPaused = pausedUntil > now;
  const isTurn = game.deadline !== null && game.turn === color;
  const left = isTurn ? Date.parse(game.deadline!) - Math.max(now, pausedUntil) : undefined;
  // It wakes as each second turns over, so that none is skipped.
  useEffect(() => {
    const timer =
      left !== undefined && left > 0 ? setTimeout(redraw, isPaused ? SECOND : (left % SECOND) + 1, {}) : undefined;
    return () => clearTimeout(timer);
  });
  const seconds = left === undefined ? (game.result ? undefined : game.banks?.[color]) : left / SECOND;
  if (seconds === undefined || !game.clock) return null;
  const looks = {
    time: true,
    large: game.quick,
    running: isTurn && !isPaused,
    low: !isPaused && seconds <= lowTimeOf(game.clock),
  };
  const classes = Object.entries(looks).flatMap(([name, isOn]) => (isOn ? name : []));
  return (
    <span role="timer" class={classes.join(" ")} title={isPaused ? say("myGames.onVacation") : undefined}>
      {isPaused && <Icon name="pause" />}
      {describeTimeLeft(say, seconds)}
    </span>
  );
}

/** Why a clock stands still. It goes with the headline, where a player who waits will look. */
export const StoppedClocks = ({ game }: { game: Game }): JSX.Element => (
  <>
    {COLORS.map((color) => {
      const until = game.pausedUntil[color];
      return (
        until && (
          <small key={color}>
            {say("gamePage.paused", { name: nameOf(say, game, color), time: localTime(until) })}
          </small>
        )
      );
    })}
    {game.quick && game.status === "playing" && !game.deadline && <small>{say("gamePage.clocksWait")}</small>}
  </>
);

/** The clock's terms, the deadline, what an outage gave back, and when the game ended. */
export const ClockNotes = ({ game }: { game: Game }): JSX.Element => (
  <>
    {!!game.credited && <p>{say("gamePage.credited", { time: describeDuration(say, game.credited) })}</p>}
    {game.finishedAt && <small>{say("gamePage.ended", { date: localDate(game.finishedAt) })}</small>}
    {game.clock && !game.result && (
      <small>
        {describeClock(say, game.clock, game.quick)}
        {game.deadline && !game.quick && ` · ${say("gamePage.deadline", { time: localTime(game.deadline) })}`}
      </small>
    )}
  </>
);
