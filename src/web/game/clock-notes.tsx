import type { JSX } from "preact";
import type { Game } from "../../api/index.ts";
import { COLORS } from "../../engine/index.ts";
import { nameOf } from "../../text/game.ts";
import { PLAY } from "../../text/game-page.ts";
import { describeClock, describeDuration } from "../../text/time.ts";
import { lang, localTime, say } from "../client/language.ts";

/** The clock's terms, the deadline, who is on vacation, and what an outage gave back. */
export const ClockNotes = ({ game }: { game: Game }): JSX.Element => (
  <>
    {COLORS.map((color) => {
      const until = game.pausedUntil[color];
      return until && <p key={color}>{say(PLAY.paused, { name: nameOf(say, game, color), time: localTime(until) })}</p>;
    })}
    {!!game.credited && <p>{say(PLAY.credited, { time: describeDuration(lang, game.credited) })}</p>}
    {game.clock && !game.result && (
      <small>
        {describeClock(lang, game.clock)}
        {game.deadline && ` · ${say(PLAY.deadline, { time: localTime(game.deadline) })}`}
      </small>
    )}
  </>
);
