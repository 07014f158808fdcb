import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { SECOND } from "../../game/limits.ts";
import { describeError } from "../data/errors.ts";
import type { Group, ListEntry } from "../data/games.ts";
import { forgetGame, myGames, pathToGame } from "../data/games.ts";
import { identity } from "../data/identity.ts";
import { localTime, say } from "../data/language.ts";
import { knownTournaments, readLooseGames, readNextPage, refreshGames } from "../data/read-games.ts";
import { FinishedRow } from "../people/finished-row.tsx";
import { Button } from "../ui/controls.tsx";
import { useStore } from "../ui/store.ts";
import { GameCard } from "./game-card.tsx";
import { Invitations } from "./invitations.tsx";
import { TournamentRows } from "./tournaments.tsx";

/** The rest are in the history. */
const FINISHED_SHOWN = 5;

/** How the reading of the list is going. */
export interface ListReading {
  loading: boolean;
  /** Why the list is only the last known one. */
  error?: unknown;
  run(work?: () => Promise<unknown>): Promise<void>;
}

/** Reads the list now, and whenever the player comes back to the page. */
export function useListReading(): ListReading {
  const [status, setStatus] = useState<Omit<ListReading, "run">>({ loading: true });
  const latest = useRef(0);
  const { key, readAt } = useStore(myGames);

  async function run(work: () => Promise<unknown> = refreshGames): Promise<void> {
    const turn = ++latest.current;
    setStatus({ loading: true });
    const error = await work().then(
      () => undefined,
      (thrown: unknown) => thrown,
    );
    if (turn === latest.current) setStatus({ loading: false, error });
  }
  const runInView = (): unknown => document.hidden || run();

  useEffect(() => {
    void run();
    document.addEventListener("visibilitychange", runInView);
    addEventListener("online", runInView);
  }, []);
  // A new player's list has not been read yet.
  useEffect(() => void (readAt === undefined && runInView()), [key]);
  return { ...status, run };
}

function useNow(): number {
  const [, setTicks] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTicks((ticks) => ticks + 1), 30 * SECOND);
    return () => clearInterval(timer);
  }, []);
  return Date.now();
}

/** Its line keeps its height when empty, so that no game moves under a finger as the list arrives. */
function Freshness({ loading, error, run }: ListReading): JSX.Element {
  const { readAt } = useStore(myGames);
  const time = readAt && localTime(readAt);
  const lastKnown = time ? say("myGames.lastKnown", { time }) : "";
  return error ? (
    <div role="status" class="alert row spread">
      <span>{`${describeError(say, error)} ${lastKnown}`}</span>
      <Button label={say("myGames.retry")} onClick={() => run()} />
    </div>
  ) : (
    <small role="status" class="freshness">
      {loading && `${lastKnown} ${say("site.loading")}`}
    </small>
  );
}

export function MyGames({ reading, onNewGame }: { reading: ListReading; onNewGame: () => void }): JSX.Element {
  const { loading, run } = reading;
  const { key, entries, next } = useStore(myGames);
  const { status } = useStore(identity);
  const tournaments = useStore(knownTournaments)?.own ?? [];
  const now = useNow();
  const inGroup = (wanted: Group): ListEntry[] => entries.filter(({ group }) => group === wanted);
  const outdated = entries.filter((entry) => entry.outdated);
  const finished = inGroup("finished");

  function forget(entry: ListEntry): void {
    if (!["finished", "gone"].includes(entry.group) && !confirm(say("myGames.forgetSure"))) return;
    forgetGame(entry);
  }
  const cards = (group: Group): JSX.Element => (
    <ul class={`game-cards ${group}`}>
      {inGroup(group).map((entry) => (
        <GameCard key={entry.id + entry.color} entry={entry} now={now} onForget={forget} />
      ))}
    </ul>
  );
  function row(entry: ListEntry): JSX.Element {
    const { game, color, listed, opponentId } = entry.known!;
    return (
      <FinishedRow
        key={entry.id + color}
        game={game}
        color={color}
        opponentId={opponentId ?? undefined}
        href={pathToGame(entry)}
        onInvited={() => run()}
      >
        {listed ? undefined : <Button label={say("myGames.forget")} plain onClick={() => forget(entry)} />}
      </FinishedRow>
    );
  }
  return (
    <div class="my-games">
      <div>
        <div class="row spread">
          <h1>{say("myGames.title")}</h1>
          <Button label={say("myGames.newGame")} onClick={onNewGame} />
        </div>
        <Freshness {...reading} />
        {status === "refused" && (
          <p class="alert">
            {say("myGames.keyRefused")} <a href="/me">{say("home.recover")}</a>
          </p>
        )}
      </div>
      <Invitations reread={() => run()} />
      {(["waiting", "others", "lost", "gone"] as const).map(
        (group) =>
          inGroup(group).length > 0 && (
            <section key={group}>
              <h2>
                {say(`myGames.${group}`)} <span class="count">{inGroup(group).length}</span>
              </h2>
              {(group === "lost" || group === "gone") && <small>{say(`myGames.${group}Help`)}</small>}
              {cards(group)}
            </section>
          ),
      )}
      {tournaments.length > 0 && (
        <section>
          <h2>{say("tournament.mine")}</h2>
          <TournamentRows tournaments={tournaments} look="rows" />
        </section>
      )}
      {next && !finished.some(({ known }) => known?.listed) && (
        <Button label={say("myGames.more")} disabled={loading} onClick={() => run(readNextPage)} />
      )}
      {finished.length > 0 && (
        <section>
          <div class="row spread">
            <h2>{say("myGames.finished")}</h2>
            {key && <a href="/history">{say("pages.history")}</a>}
          </div>
          <ul class="rows">
            {finished.filter(({ known }, index) => index < FINISHED_SHOWN || !known!.listed).map(row)}
          </ul>
        </section>
      )}
      {outdated.length > 0 && (
        <Button
          label={say("myGames.update", { count: outdated.length })}
          disabled={loading}
          onClick={() => run(() => readLooseGames(outdated))}
        />
      )}
    </div>
  );
}
