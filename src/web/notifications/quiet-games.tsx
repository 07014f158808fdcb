// The games that a player has muted, or whose mail they have stopped, and the way to hear of each again.
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { PlayerView } from "../../api/index.ts";
import { titleOf } from "../../text/game.ts";
import { api } from "../data/api.ts";
import { myGames } from "../data/games.ts";
import { say } from "../data/language.ts";
import { changePlayer } from "../data/player.ts";
import { readGamesInProgress } from "../data/read-games.ts";
import { Alert, useAction } from "../ui/action.tsx";
import { Button } from "../ui/controls.tsx";
import { useStore } from "../ui/store.ts";

export const setSilenced = (id: string, isMuted: boolean): Promise<void> =>
  changePlayer((asPlayer) => api(`${isMuted ? "PUT" : "DELETE"} /api/me/muted/{id}`, { ...asPlayer, params: { id } }));

export const restartMail = (game: string): Promise<void> =>
  changePlayer((asPlayer) => api("DELETE /api/me/email/stopped", { ...asPlayer, query: { game } }));

/** A game that has ended has nothing more to say, and is left out. */
export function QuietGames({ player }: { player: PlayerView }): JSX.Element | null {
  const action = useAction();
  const { games: listed } = useStore(myGames);
  const stopped = player.email?.stopped ?? [];
  const ids = [...new Set([...player.muted, ...stopped])];
  useEffect(() => void (ids.length > 0 && action.run(() => readGamesInProgress())), [ids.length > 0]);
  const games = ids
    .flatMap((id) => listed.find(({ game }) => game.id === id)?.game ?? [])
    .filter(({ result }) => !result);
  if (games.length === 0) return <Alert text={action.error} />;
  return (
    <section class="card" aria-label={say("quiet.title")}>
      <h3>{say("quiet.title")}</h3>
      {games.map((game) => (
        <div key={game.id} class="row wrap spread">
          <a href={`/g/${game.id}`}>{titleOf(say, game)}</a>
          {player.muted.includes(game.id) && (
            <Button label={say("quiet.unmute")} onClick={() => action.run(() => setSilenced(game.id, false))} />
          )}
          {stopped.includes(game.id) && (
            <Button label={say("quiet.restart")} onClick={() => action.run(() => restartMail(game.id))} />
          )}
        </div>
      ))}
      <Alert text={action.error} />
    </section>
  );
}
