import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { SECOND } from "../../game/limits.ts";
import { HOME, MY_GAMES } from "../../text/home.ts";
import { SITE } from "../../text/site.ts";
import { localTime, say } from "../client/language.ts";
import { forgetGame, type Group, type ListEntry } from "../client/my-games.ts";
import { keyWasRefused } from "../client/player.ts";
import { readLooseGames, readNextPage } from "../client/read-games.ts";
import { Button } from "../ui/controls.tsx";
import { GameCard } from "./game-card.tsx";
import type { MyGamesState } from "./use-my-games.ts";

function useNow(): number {
  const [, setTicks] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTicks((ticks) => ticks + 1), 30 * SECOND);
    return () => clearInterval(timer);
  }, []);
  return Date.now();
}

/** Its line keeps its height when empty, so that no game moves under a finger as the list arrives. */
function Freshness({ list: { readAt }, loading, error, run }: MyGamesState): JSX.Element {
  const time = readAt && localTime(new Date(readAt).toISOString());
  const lastKnown = time ? say(MY_GAMES.lastKnown, { time }) : "";
  return error ? (
    <div role="status" class="alert row spread">
      <span>{`${error} ${lastKnown}`}</span>
      <Button label={MY_GAMES.retry} onClick={() => run()} />
    </div>
  ) : (
    <small role="status" class="freshness">
      {loading && `${lastKnown} ${say(SITE.loading)}`}
    </small>
  );
}

export function MyGames({ state, onNewGame }: { state: MyGamesState; onNewGame: () => void }): JSX.Element {
  const { list, entries, loading, run, show } = state;
  const now = useNow();
  const inGroup = (wanted: Group): ListEntry[] => entries.filter(({ group }) => group === wanted);
  const outdated = entries.filter((entry) => entry.outdated);
  const finished = inGroup("finished");

  function forget(entry: ListEntry): void {
    if (entry.group !== "finished" && !confirm(say(MY_GAMES.forgetSure))) return;
    forgetGame(entry);
    show();
  }
  const cards = (group: Group): JSX.Element => (
    <ul class={`game-cards ${group}`}>
      {inGroup(group).map((entry) => (
        <GameCard key={entry.id + entry.color} entry={entry} now={now} onForget={forget} />
      ))}
    </ul>
  );
  return (
    <div class="my-games">
      <div>
        <div class="row spread">
          <h1>{say(MY_GAMES.title)}</h1>
          <Button label={MY_GAMES.newGame} onClick={onNewGame} />
        </div>
        <Freshness {...state} />
        {keyWasRefused() && (
          <p class="alert">
            {say(MY_GAMES.keyRefused)} <a href="/me">{say(HOME.recover)}</a>
          </p>
        )}
      </div>
      {(["waiting", "others", "lost"] as const).map(
        (group) =>
          inGroup(group).length > 0 && (
            <section key={group}>
              <h2>
                {say(MY_GAMES[group])} <span class="count">{inGroup(group).length}</span>
              </h2>
              {group === "lost" && <small>{say(MY_GAMES.lostHelp)}</small>}
              {cards(group)}
            </section>
          ),
      )}
      {finished.length > 0 && (
        <details open={finished.length === entries.length}>
          <summary>
            {say(MY_GAMES.finished)} <span class="count">{finished.length}</span>
          </summary>
          {cards("finished")}
        </details>
      )}
      {list.next && <Button label={MY_GAMES.more} disabled={loading} onClick={() => run(readNextPage)} />}
      {outdated.length > 0 && (
        <Button
          label={say(MY_GAMES.update, { count: outdated.length })}
          disabled={loading}
          onClick={() => run(() => readLooseGames(outdated, show))}
        />
      )}
    </div>
  );
}
