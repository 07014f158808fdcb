import type { JSX } from "preact";
import { MANNERS } from "../../text/manners.ts";
import { api } from "../client/api.ts";
import { say } from "../client/language.ts";
import { Alert, useAction } from "../ui/action.tsx";
import { Button } from "../ui/controls.tsx";
import type { Me } from "./me.ts";

export function Blocked({ me: { player, change } }: { me: Me }): JSX.Element | null {
  const action = useAction();
  const unblock = (id: string): Promise<void> =>
    change((asPlayer) => api("DELETE /api/me/blocked/{id}", { ...asPlayer, params: { id } }));
  if (player.blocked.length === 0) return null;
  return (
    <section class="card">
      <h2>{say(MANNERS.blocked)}</h2>
      {player.blocked.map(({ game, name }) => (
        <div key={game} class="row spread">
          <a href={`/g/${game}`}>
            <bdi>{name || say(MANNERS.unnamed)}</bdi>
          </a>
          <Button label={MANNERS.unblock} onClick={() => action.run(() => unblock(game))} />
        </div>
      ))}
      <Alert text={action.error} />
    </section>
  );
}
