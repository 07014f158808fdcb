// An invitation between the two players of a finished game shows on its page, so that a rematch does not double it.

import { useEffect, useRef } from "preact/hooks";
import type { Challenge } from "../../api/index.ts";
import { myGames } from "../data/games.ts";
import { knownChallenges, readGamesInProgress, readInvitations } from "../data/read-games.ts";
import type { Session } from "../data/session.ts";
import type { KnownGame } from "../data/stored-shapes.ts";
import { usePolling } from "../ui/poll.ts";
import { useStore } from "../ui/store.ts";

interface Invitation {
  opponentId: string | undefined;
  /** One waits, or has lately come to nothing. */
  hasNews: boolean;
  isInvited: boolean;
  /** A game that the two are playing, once an invitation has been seen here. */
  gameFromIt: string | undefined;
  reread(): Promise<unknown>;
}

export function useInvitation({ game, isOpponentThere }: Session, listed: KnownGame | undefined): Invitation {
  const opponentId = listed?.opponentId ?? undefined;
  const { received = [], sent = [], withdrawn = [] } = useStore(knownChallenges) ?? {};
  const theirs: Challenge[] = [...received, ...sent, ...withdrawn].filter((one) => one.opponent?.id === opponentId);
  const isInvited = theirs.some(({ closedBecause }) => !closedBecause);
  const wasInvited = useRef(false);
  wasInvited.current ||= isInvited;
  const together = useStore(myGames).games.find((known) => known.opponentId === opponentId && !known.game.result);
  const gameFromIt = wasInvited.current && together?.game.id !== game.id ? together?.game.id : undefined;
  const mayBeAccepted = wasInvited.current && theirs.length === 0 && !gameFromIt;

  // The other player is at the board, where a quick game waits for both.
  useEffect(() => void (gameFromIt && together?.game.quick && location.assign(`/g/${gameFromIt}`)), [gameFromIt]);

  const reread = (): Promise<unknown> =>
    Promise.allSettled([readInvitations(game.id), mayBeAccepted && readGamesInProgress()]);
  useEffect(() => void (opponentId && reread()), [opponentId, mayBeAccepted]);
  usePolling(!!opponentId && (isInvited || mayBeAccepted || !!isOpponentThere), reread);
  return { opponentId, hasNews: theirs.length > 0, isInvited, gameFromIt, reread };
}
