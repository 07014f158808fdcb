// What a game's page knows of the person in the other seat.

import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { opponent } from "../../engine/index.ts";
import { describeScore, nameOf, outcomeOf } from "../../text/game.ts";
import { myGames } from "../data/games.ts";
import { say } from "../data/language.ts";
import { readListedSeat } from "../data/read-games.ts";
import type { Session } from "../data/session.ts";
import type { KnownGame } from "../data/stored-shapes.ts";
import { pathToOpponent } from "../ui/address.ts";
import { useStore } from "../ui/store.ts";

/** The game's row in the player's list, which outlives the seat. */
export function useListedGame({ game, me }: Pick<Session, "game" | "me">): KnownGame | undefined {
  const { games } = useStore(myGames);
  return games.find((known) => known.game.id === game.id && !known.lost && (!me || known.color === me.color));
}

/** The score against this opponent, once there is one. Only the two players see it. */
export function Score({ session }: { session: Session }): JSX.Element | null {
  const { game, me, seat } = session;
  const listed = useListedGame(session);
  // The list of games in progress, which the page reads anyway, has no finished game.
  const lacksRow = !!game.result && !!seat && !!me?.byKey && listed?.opponentId === undefined;
  useEffect(() => void (lacksRow && readListedSeat(game.id, me!.color).catch(() => undefined)), [lacksRow]);
  if (!listed?.score || !listed.opponentId) return null;
  const outcome = game.result && outcomeOf(game.result, listed.color);
  const score = { ...listed.score, ...(outcome && outcome !== "aborted" && { [outcome]: listed.score[outcome] + 1 }) };
  if (score.won + score.drawn + score.lost === 0) return null;
  const name = nameOf(say, game, opponent(listed.color));
  return (
    <small>
      <a href={pathToOpponent(listed.opponentId)}>
        {say("people.against", { name, score: describeScore(say, score) })}
      </a>
    </small>
  );
}
