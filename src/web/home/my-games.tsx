import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { MINUTE, SECOND } from "../../game/limits.ts";
import { Invitations } from "../challenge/invitations.tsx";
import { describeError } from "../data/errors.ts";
import { type Group, groupOf, myGames, pathToSeat } from "../data/games.ts";
import { identity } from "../data/identity.ts";
import { localTime, say } from "../data/language.ts";
import { passes } from "../data/passes.ts";
import { whoQuestion } from "../data/player.ts";
import { knownChallenges, knownTournaments, PAGE_SIZE, readNextPage, refreshGames } from "../data/read-games.ts";
import { clockOffset } from "../data/server-time.ts";
import type { KnownGame } from "../data/stored-shapes.ts";
import { NewGameButton } from "../new-game/button.tsx";
import { FinishedRow } from "../people/finished-row.tsx";
import { Button } from "../ui/controls.tsx";
import { usePolling } from "../ui/poll.ts";
import { useStore } from "../ui/store.ts";
import { GameCard } from "./game-card.tsx";
import { Passes } from "./passes.tsx";
import { TournamentRows } from "./tournaments.tsx";

/** The rest are in the history. */
const FINISHED_SHOWN = 5;

/** With more games in progress than this, each is a row, and those that wait for the opponent are folded. */
const MOST_CARDS = 6;

/** "Next game" leads through the rest, which are folded. */
const WAITING_SHOWN = 12;

/** How the reading of the list is going. */
export interface ListReading {
  loading: boolean;
  /** Why the list is only the last known one. */
  error?: unknown;
  /** How many readings have begun. */
  count: number;
  run(work?: () => Promise<unknown>): Promise<void>;
}

/** An invitation's answer, or the end of an error, is worth hearing soon. Games of a move a day are in no hurry. */
const SHORTEST_WAIT = { soon: 5 * SECOND, usual: 15 * SECOND, seldom: 5 * MINUTE };

/** Reads the list now, and again for as long as the page is in view. */
export function useListReading(): ListReading {
  const [status, setStatus] = useState<Omit<ListReading, "run" | "count">>({ loading: true });
  const latest = useRef(0);
  const { key, readAt, games } = useStore(myGames);
  const hasInvited = !!useStore(knownChallenges)?.sent?.some(({ closedBecause }) => !closedBecause);

  async function read(work: () => Promise<unknown> = refreshGames): Promise<void> {
    const turn = ++latest.current;
    const error = await work().then(
      () => undefined,
      (thrown: unknown) => thrown,
    );
    if (turn === latest.current) setStatus({ loading: false, error });
  }
  function run(work?: () => Promise<unknown>): Promise<void> {
    setStatus({ loading: true });
    return read(work);
  }

  useEffect(() => void run(), []);
  // A newcomer has little to follow, and each reading takes a long list back to its first page.
  const isUnhurried = !key || games.length > PAGE_SIZE;
  usePolling(true, read, SHORTEST_WAIT[hasInvited || status.error ? "soon" : isUnhurried ? "seldom" : "usual"]);
  // A new player's list has not been read yet.
  useEffect(() => void (key && readAt === undefined && !document.hidden && run()), [key]);
  return { ...status, count: Math.max(latest.current, 1), run };
}

function useNow(): number {
  const [, setTicks] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTicks((ticks) => ticks + 1), 30 * SECOND);
    return () => clearInterval(timer);
  }, []);
  return Date.now() + useStore(clockOffset);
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

export function MyGames({ reading }: { reading: ListReading }): JSX.Element {
  const { loading, count, run } = reading;
  const { key, games, next, channelsOff = [], tournamentNames } = useStore(myGames);
  const { status } = useStore(identity);
  const own = useStore(knownTournaments)?.own ?? [];
  const live = own.filter(({ status }) => status === "open" || status === "playing");
  const tournaments = [...live, ...own.filter((head) => !live.includes(head))];
  // Of those that are over, all but the latest are folded.
  const shownTournaments = live.length + 1;
  const now = useNow();
  const inGroup = (wanted: Group): KnownGame[] => games.filter((known) => groupOf(known) === wanted);
  const finished = inGroup("finished");
  const byLink = useStore(passes).filter(
    ({ id, color }) => !games.some((known) => known.game.id === id && known.color === color && !known.lost),
  );

  const isCompact = games.length - finished.length > MOST_CARDS;
  const cards = (group: Group, from = 0, until?: number): JSX.Element => (
    <ul class={`game-cards ${group}${isCompact ? " compact" : ""}`}>
      {inGroup(group)
        .slice(from, until)
        .map((known) => (
          <GameCard key={known.game.id + known.color} known={known} now={now} />
        ))}
    </ul>
  );
  function section(group: Group): JSX.Element | false {
    const { length } = inGroup(group);
    const heading = (
      <h2>
        {say(`myGames.${group}`)} <span class="count">{length}</span>
      </h2>
    );
    if (length === 0) return false;
    if (isCompact && group === "others") {
      return (
        <details key={group}>
          <summary>{heading}</summary>
          {cards(group)}
        </details>
      );
    }
    return (
      <section key={group}>
        {heading}
        {group === "lost" && <small>{say("myGames.lostHelp")}</small>}
        {cards(group, 0, WAITING_SHOWN)}
        {length > WAITING_SHOWN && (
          <details>
            <summary>{say("myGames.andMore", { count: length - WAITING_SHOWN })}</summary>
            {cards(group, WAITING_SHOWN)}
          </details>
        )}
      </section>
    );
  }
  const row = ({ game, color, opponentId, isOpponentBlocked, unread }: KnownGame): JSX.Element => (
    <FinishedRow
      key={game.id + color}
      game={game}
      color={color}
      opponentId={opponentId ?? undefined}
      isBlocked={isOpponentBlocked}
      unread={unread}
      tournamentNames={tournamentNames}
      href={pathToSeat({ id: game.id, color })}
      onInvited={() => run()}
    />
  );
  return (
    <div class="my-games">
      <div>
        <div class="row spread">
          <h1>{say(key || status === "refused" ? "myGames.title" : "myGames.openedHere")}</h1>
          <NewGameButton look="primary" onInvited={() => run()} />
        </div>
        <Freshness {...reading} />
        {status === "refused" && (
          <p class="alert">
            {say("myGames.keyRefused")} <Button label={say("home.recover")} plain onClick={() => whoQuestion.set({})} />
          </p>
        )}
        {channelsOff.length > 0 && (
          <p class="alert">
            {say("myGames.channelsOff", {
              channels: channelsOff.map((kind) => say(`channelNames.${kind}`)).join(", "),
            })}{" "}
            <a href="/me">{say("pages.me")}</a>
          </p>
        )}
      </div>
      <Invitations reread={() => run()} />
      {(["waiting", "others", "lost"] as const).map(section)}
      {tournaments.length > 0 && (
        <section>
          <h2>{say("tournament.mine")}</h2>
          <TournamentRows tournaments={tournaments.slice(0, shownTournaments)} look="rows" />
          {tournaments.length > shownTournaments && (
            <details>
              <summary>{say("myGames.andMore", { count: tournaments.length - shownTournaments })}</summary>
              <TournamentRows tournaments={tournaments.slice(shownTournaments)} look="rows" />
            </details>
          )}
        </section>
      )}
      {next && finished.length === 0 && (
        <Button label={say("myGames.more")} disabled={loading} onClick={() => run(readNextPage)} />
      )}
      {finished.length > 0 && (
        <section>
          <div class="row spread">
            <h2>{say("myGames.finished")}</h2>
            <a href="/history">{say("pages.history")}</a>
          </div>
          <ul class="rows">{finished.slice(0, FINISHED_SHOWN).map(row)}</ul>
        </section>
      )}
      {byLink.length > 0 && <Passes passes={byLink} hasPlayer={!!key} now={now} visit={count} onAdded={() => run()} />}
    </div>
  );
}
