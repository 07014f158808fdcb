// One edition as its page sees it, and the requests that change it.

import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Tournament } from "../../api/index.ts";
import { SECOND } from "../../game/limits.ts";
import { api } from "../data/api.ts";
import { myGames } from "../data/games.ts";
import { playerKey } from "../data/identity.ts";
import { followEvent } from "../data/live-event.ts";
import { findKey, withKey } from "../data/player.ts";
import { useLoading } from "../ui/loading.tsx";
import { usePolling } from "../ui/poll.ts";

export type TournamentRequest<Answer> = (asPlayer: {
  params: { id: string };
  token: string;
  seen: string;
}) => Promise<Answer>;

export interface TournamentSession {
  tournament: Tournament;
  request<Answer>(send: TournamentRequest<Answer>): Promise<Answer>;
  /** Makes a request, and shows the tournament that comes back. */
  change(send: TournamentRequest<Tournament>): Promise<void>;
  refresh(): Promise<void>;
}

/** An organiser watches the entries come in. A whole class may have the page open, so it asks no more often than this. */
const POLLING_WAITS = { open: 5 * SECOND, playing: 30 * SECOND, finished: undefined, cancelled: undefined };

/** With no `edition`, it follows the link. `isPlayer` says that this page can take its reader to a live event's game. */
export function useTournament(
  id: string,
  edition: number | undefined,
  isPlayer: boolean,
): { session?: TournamentSession; failure?: JSX.Element } {
  const read = async (): Promise<Tournament> =>
    api("GET /api/tournaments/{id}", { params: { id }, query: { edition }, token: playerKey() });
  const { value, failure } = useLoading(() => findKey().then(read));
  const [fresh, setFresh] = useState<Tournament>();
  const tournament = fresh ?? value;
  const changes = useRef(0);

  async function refresh(): Promise<void> {
    const before = changes.current;
    const answer = await read();
    // An answer from before a change would undo it on the page.
    if (before === changes.current) setFresh(answer);
  }
  async function request<Answer>(send: TournamentRequest<Answer>): Promise<Answer> {
    const seen = JSON.stringify([
      tournament?.edition,
      tournament?.status,
      tournament?.you,
      tournament?.webhook,
      tournament?.entrants,
    ]);
    try {
      return await withKey(playerKey() ?? "", ({ token }) => send({ params: { id }, token, seen }));
    } catch (error) {
      // A refusal often means that this page is behind.
      await refresh().catch(() => undefined);
      throw error;
    } finally {
      changes.current++;
    }
  }
  const wait = tournament && POLLING_WAITS[tournament.status];
  const isLive = !!wait && !!tournament.quick && tournament.edition === tournament.editions.length;
  usePolling(!!wait && !isLive, refresh, wait);

  const shown = useRef(tournament);
  shown.current = tournament;
  function hear(heard: Tournament): void {
    const old = shown.current!;
    const own = ({ entrants }: Tournament): unknown => entrants.find((entrant) => entrant.id === old.you?.entrant);
    const outline = (one: Tournament): string => JSON.stringify([one.edition, one.status, own(one)]);
    // A socket brings nothing that is for one reader alone, such as the names of those whom they have muted.
    if (outline(heard) === outline(old) && !myGames.get().mutes) setFresh({ ...old, ...heard });
    else refresh().catch(() => undefined);
  }
  const key = isPlayer && tournament?.you?.entrant ? playerKey() : undefined;
  useEffect(() => (isLive ? followEvent(id, key, hear) : undefined), [isLive, key]);
  return {
    failure,
    session: tournament && { tournament, request, change: (send) => request(send).then(setFresh), refresh },
  };
}
