import type { JSX } from "preact";
import type { Game } from "../../api/index.ts";
import { COLORS } from "../../engine/index.ts";
import { nameOf } from "../../text/game.ts";
import { PLAY } from "../../text/game-page.ts";
import { describeClock } from "../../text/time.ts";
import { lang, localTime, say } from "../client/language.ts";

/** The clock's terms, the deadline, and who is on vacation. */
export const ClockNotes = ({ game }: { game: Game }): JSX.Element => (
  <>
    {COLORS.map((color) => {
      const until = game.pausedUntil[color];
      return until && <p key={color}>{say(PLAY.paused, { name: nameOf(say, game, color), time: localTime(until) })}</p>;
    })}
    {game.clock && !game.result && (
      <small>
        {describeClock(lang, game.clock)}
        {game.deadline && ` · ${say(PLAY.deadline, { time: localTime(game.deadline) })}`}
      </small>
    )}
  </>
);
