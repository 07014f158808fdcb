import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { MyGame, PlayerView } from "../../api/player.ts";
import { DAY, SECOND, VACATION } from "../../game/limits.ts";
import { titleOf } from "../../text/game.ts";
import { api } from "../data/api.ts";
import { playerKey } from "../data/identity.ts";
import { localTime, say } from "../data/language.ts";
import { changePlayer } from "../data/player.ts";
import { fetchEveryGame } from "../data/read-games.ts";
import { Alert, useAction } from "../ui/action.tsx";
import { Button, Field, Setting } from "../ui/controls.tsx";

type Short = NonNullable<PlayerView["vacation"]>["short"];

function ShortGames({ short }: { short: Short }): JSX.Element {
  const [games, setGames] = useState<MyGame[]>([]);
  // Without the list, a game goes by its id.
  useEffect(() => void fetchEveryGame(playerKey() ?? "").then(setGames, () => undefined), []);
  return (
    <div class="alert" role="status">
      <p>{say("playerVacation.short")}</p>
      <ul>
        {short.map(({ id, until }) => {
          const game = games.find((mine) => mine.id === id);
          return (
            <li key={id}>
              <a href={`/g/${id}`}>{game ? titleOf(say, game) : id}</a>
              {` · ${until ? say("playerVacation.shortUntil", { time: localTime(until) }) : say("playerVacation.notPaused")}`}
            </li>
          );
        })}
      </ul>
    </div>
  );
}

export function Vacation({ player }: { player: PlayerView }): JSX.Element {
  const action = useAction();
  const { vacation } = player;
  function pause(fields: FormData): Promise<void> {
    const seconds = (Number(fields.get("days")) * DAY) / SECOND;
    return changePlayer((asPlayer) => api("PUT /api/me/pause", { ...asPlayer, body: { seconds } }));
  }
  const resume = (): Promise<void> => changePlayer((asPlayer) => api("DELETE /api/me/pause", asPlayer));
  return (
    <Setting
      title={say("playerVacation.title")}
      state={say(vacation ? "channelStates.on" : "channelStates.off")}
      startsOpen={!!vacation}
    >
      <p role="status">
        {vacation ? say("playerVacation.until", { time: localTime(vacation.until) }) : say("playerVacation.why")}
      </p>
      {vacation && vacation.short.length > 0 && <ShortGames short={vacation.short} />}
      {vacation ? (
        <Button label={say("vacation.resume")} onClick={() => action.run(resume)} />
      ) : (
        <form class="row" onSubmit={action.submit(pause)}>
          <Field label={say("vacation.days")}>
            <input name="days" type="number" required min={1} max={VACATION / DAY} defaultValue="7" />
          </Field>
          <Button label={say("playerVacation.start")} />
        </form>
      )}
      <Alert text={action.error} />
    </Setting>
  );
}
