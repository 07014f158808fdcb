import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { MyGame, PlayerView } from "../../api/player.ts";
import { DAY, VACATION as LONGEST, SECOND } from "../../game/limits.ts";
import { titleOf } from "../../text/game.ts";
import { VACATION } from "../../text/panels.ts";
import { AWAY } from "../../text/player.ts";
import { api } from "../client/api.ts";
import { localTime, say } from "../client/language.ts";
import { Alert, useAction } from "../ui/action.tsx";
import { Button, Field } from "../ui/controls.tsx";
import { everyGame } from "./changes.ts";
import type { Me } from "./me.ts";

type Short = NonNullable<PlayerView["vacation"]>["short"];

function ShortGames({ playerKey, short }: { playerKey: string; short: Short }): JSX.Element {
  const [games, setGames] = useState<MyGame[]>([]);
  // Without the list, a game goes by its id.
  useEffect(() => void everyGame(playerKey).then(setGames, () => undefined), []);
  return (
    <div class="alert" role="status">
      <p>{say(AWAY.short)}</p>
      <ul>
        {short.map(({ id, until }) => {
          const game = games.find((mine) => mine.id === id);
          return (
            <li key={id}>
              <a href={`/g/${id}`}>{game ? titleOf(say, game) : id}</a>
              {` · ${until ? say(AWAY.shortUntil, { time: localTime(until) }) : say(AWAY.notPaused)}`}
            </li>
          );
        })}
      </ul>
    </div>
  );
}

export function Vacation({ me: { key, player, change } }: { me: Me }): JSX.Element {
  const action = useAction();
  const { vacation } = player;
  function pause(fields: FormData): Promise<void> {
    const seconds = (Number(fields.get("days")) * DAY) / SECOND;
    return change((asPlayer) => api("PUT /api/me/pause", { ...asPlayer, body: { seconds } }));
  }
  const resume = (): Promise<void> => change((asPlayer) => api("DELETE /api/me/pause", asPlayer));
  return (
    <section class="card">
      <h2>{say(AWAY.title)}</h2>
      <p role="status">{vacation ? say(AWAY.until, { time: localTime(vacation.until) }) : say(AWAY.why)}</p>
      {vacation && vacation.short.length > 0 && <ShortGames playerKey={key} short={vacation.short} />}
      {vacation ? (
        <Button label={VACATION.resume} onClick={() => action.run(resume)} />
      ) : (
        <form class="row" onSubmit={action.submit(pause)}>
          <Field label={VACATION.days}>
            <input name="days" type="number" required min={1} max={LONGEST / DAY} defaultValue="7" />
          </Field>
          <Button label={AWAY.start} />
        </form>
      )}
      <Alert text={action.error} />
    </section>
  );
}
