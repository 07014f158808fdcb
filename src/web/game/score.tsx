// What a game's page knows of the person in the other seat.

import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { opponent } from "../../engine/index.ts";
import { describeScore, nameOf, outcomeOf } from "../../text/game.ts";
import { myGames } from "../data/games.ts";
import { say } from "../data/language.ts";
import { readListedGame } from "../data/read-games.ts";
import type { Session } from "../data/session.ts";
import type { KnownGame } from "../data/stored-shapes.ts";
import { pathToOpponent } from "../ui/address.ts";
import { useStore } from "../ui/store.ts";

/** The game's row in the player's list, which outlives the seat. */
export function useListedGame({ game, me }: Pick<Session, "game" | "me">): KnownGame | undefined {
  const isThis = (known?: KnownGame): boolean => known?.game.id === game.id && (!me || known.color === me.color);
  return useStore(myGames).entries.find(({ known }) => isThis(known) && known!.listed && !known!.lost)?.known;
}

/** The score against this opponent, once there is one. Only the two players see it. */
export function Score({ session }: { session: Session }): JSX.Element | null {
  const { game, seat } = session;
  const listed = useListedGame(session);
  // The list of games in progress, which the page reads anyway, has no finished game.
  const lacksRow = !!game.result && !!seat?.hasPlayer && listed?.opponentId === undefined;
  useEffect(() => void (lacksRow && readListedGame(game.id).catch(() => undefined)), [lacksRow]);
  if (!listed?.score || !listed.opponentId) return null;
  const outcome = game.result && outcomeOf(game.result, listed.color);
  const score = { ...listed.score, ...(outcome && outcome !== "aborted" && { [outcome]: listed.score[outcome] + 1 }) };
  if (score.won + score.drawn + score.lost === 0) return null;
  const name = nameOf(say, game, opponent(listed.color), say("game.opponent"));
  return (
    <small>
      <a href={pathToOpponent(listed.opponentId)}>
        {say("people.against", { name, score: describeScore(say, score) })}
      </a>
    </small>
  );
}
