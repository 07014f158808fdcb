// A game's way back to its tournament, and in a live event on to the player's next game.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { SECOND } from "../../game/limits.ts";
import { editionTitle } from "../../text/tournament.ts";
import { api } from "../data/api.ts";
import { myGames } from "../data/games.ts";
import { playerKey } from "../data/identity.ts";
import { say } from "../data/language.ts";
import { followEvent, gameInPlay } from "../data/live-event.ts";
import type { Session } from "../data/session.ts";
import { pathToTable } from "../ui/address.ts";
import { useLoading } from "../ui/loading.tsx";
import { useStore } from "../ui/store.ts";

/** A result stays on the screen at least this long, and at most this long if no game follows. */
const RESULT_SHOWN = { least: 3 * SECOND, most: 8 * SECOND };

/** Someone whose finished game is in view is free to be paired. `hasJustEnded` also takes them back to the table. */
function useWayOn({ game, me }: Session, hasJustEnded: boolean): string | undefined {
  const [next, setNext] = useState<string>();
  const { id } = game.tournament!;
  const key = game.quick && game.result && me?.byKey ? playerKey() : undefined;
  useEffect(() => {
    if (!key) return;
    const since = Date.now();
    const back = hasJustEnded ? setTimeout(() => location.replace(`/t/${id}`), RESULT_SHOWN.most) : undefined;
    let stop: (() => void) | undefined;
    let onward: ReturnType<typeof setTimeout> | undefined;
    async function follow(): Promise<void> {
      const { you, status } = await api("GET /api/tournaments/{id}", { params: { id }, query: {}, token: key });
      if (status !== "playing" || !you?.entrant) return;
      stop = followEvent(id, key, (tournament) => {
        const found = gameInPlay(tournament, you.entrant);
        if (!found || found === game.id || onward) return;
        clearTimeout(back);
        setNext(found);
        onward = setTimeout(() => location.replace(`/g/${found}`), since + RESULT_SHOWN.least - Date.now());
      });
    }
    follow().catch(() => undefined);
    return () => {
      for (const timer of [back, onward]) clearTimeout(timer);
      stop?.();
    };
  }, [key]);
  return next;
}

export function TournamentOfGame({ session }: { session: Session }): JSX.Element {
  const { game } = session;
  const { id, edition } = game.tournament!;
  const [wasOver] = useState(!!game.result);
  const next = useWayOn(session, !wasOver);
  const known = useStore(myGames).tournamentNames?.[id];
  const { value } = useLoading(
    async () => known ?? (await api("GET /api/tournaments/{id}", { params: { id }, query: {} })).name,
  );
  const name = known ?? value;
  return (
    <small class="centred">
      <a href={pathToTable({ id, edition })}>
        <bdi>{name ? editionTitle(say, { name, edition }) : say("pages.tournament")}</bdi>
      </a>
      {next && (
        <b class="next-notice" role="status">
          {say("event.nextGame")}
        </b>
      )}
    </small>
  );
}
