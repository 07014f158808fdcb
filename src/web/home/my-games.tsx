import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { nameOf, OFFERED, titleOf } from "../../text/game.ts";
import { HOME } from "../../text/home.ts";
import { describeDuration } from "../../text/time.ts";
import { download } from "../client/download.ts";
import { lang, say } from "../client/language.ts";
import { followSeats, forgetSeat, isOver, isWaitingForMe, type MyGame, myGames, pathTo } from "../client/seats.ts";
import { headline } from "../game/headline.ts";
import { Alert, useAction } from "../ui/action.tsx";
import { Button, Field } from "../ui/controls.tsx";
import { loadSeatFile, writeSeatFile } from "./seat-file.ts";

function describe({ seat, game, gone }: MyGame): string {
  if (!game) return gone ?? say(HOME.unavailable);
  const { offer } = game;
  return offer && offer.by !== seat.color
    ? say(OFFERED[offer.kind], { name: nameOf(say, game, offer.by) })
    : headline(game, seat.color);
}

function GameList({ games, onChange }: { games: MyGame[]; onChange: () => void }): JSX.Element {
  function forget({ seat, game, gone }: MyGame): void {
    if (!game?.result && !gone && !confirm(say(HOME.forgetSure))) return;
    forgetSeat(seat);
    onChange();
  }
  return (
    <ul class="list">
      {games.map((mine) => {
        const { seat, game } = mine;
        const left = game?.deadline && describeDuration(lang, (Date.parse(game.deadline) - Date.now()) / 1000);
        return (
          <li key={seat.id + seat.color} class="row spread">
            <a href={pathTo(seat)}>
              <b>{game ? titleOf(say, game) : seat.id}</b>
              <span class={isWaitingForMe(mine) ? "urgent" : undefined}>
                {describe(mine)}
                {left && ` · ${left}`}
              </span>
            </a>
            <button
              type="button"
              class="plain"
              aria-label={say(HOME.forget)}
              title={say(HOME.forget)}
              onClick={() => forget(mine)}
            >
              ✕
            </button>
          </li>
        );
      })}
    </ul>
  );
}

function OtherDevices({ hasGames, onChange }: { hasGames: boolean; onChange: () => void }): JSX.Element {
  const action = useAction();
  const [report, setReport] = useState("");
  async function loadFile(input: HTMLInputElement): Promise<void> {
    const file = input.files?.[0];
    input.value = "";
    setReport("");
    if (file) setReport(say(HOME.loaded, await loadSeatFile(file)));
    onChange();
  }
  function openLink(fields: FormData): void {
    const link = String(fields.get("link")).trim();
    if (!link.startsWith(`${location.origin}/g/`)) throw new Error(say(HOME.badLink));
    location.assign(link);
  }
  return (
    <details>
      <summary>{say(HOME.devices)}</summary>
      {hasGames && (
        <p>
          <Button label={HOME.save} onClick={() => download("gounki-games.json", writeSeatFile())} />{" "}
          <small>{say(HOME.saveWarning)}</small>
        </p>
      )}
      <Field label={HOME.load}>
        <input
          type="file"
          accept=".json,.txt"
          onChange={({ currentTarget }) => action.run(() => loadFile(currentTarget))}
        />
      </Field>
      <form class="row" onSubmit={action.submit(openLink)}>
        <Field label={HOME.paste}>
          <input name="link" type="url" required autocomplete="off" />
        </Field>
        <Button label={HOME.open} />
      </form>
      <p role="status">{report}</p>
      <Alert text={action.error} />
    </details>
  );
}

export function MyGames(): JSX.Element {
  const [games, setGames] = useState<MyGame[]>([]);
  const latest = useRef<Promise<MyGame[]>>(null);
  function reload(): void {
    // A slow reading must not replace a later one.
    const reading = myGames();
    latest.current = reading;
    void reading.then((read) => latest.current === reading && setGames(read));
  }
  useEffect(() => {
    reload();
    const reloadInView = (): unknown => document.hidden || reload();
    document.addEventListener("visibilitychange", reloadInView);
    // A file of seats arrives as many changes, which should cost one reading.
    let timer: ReturnType<typeof setTimeout>;
    followSeats(() => {
      clearTimeout(timer);
      timer = setTimeout(reloadInView, 500);
    });
  }, []);
  const finished = games.filter(isOver);
  return (
    <section>
      {games.length > 0 && <h2>{say(HOME.myGames)}</h2>}
      <GameList games={games.filter((mine) => !isOver(mine))} onChange={reload} />
      {finished.length > 0 && (
        <details>
          <summary>
            {say(HOME.finished)} ({finished.length})
          </summary>
          <GameList games={finished} onChange={reload} />
        </details>
      )}
      <OtherDevices hasGames={games.length > 0} onChange={reload} />
    </section>
  );
}
