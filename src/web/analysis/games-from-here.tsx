// The opening explorer: what was played in the position shown, and in which games.

import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { formatMove, formatScore, type Position } from "../../engine/index.ts";
import { idInPath } from "../../game/id.ts";
import { visibleName } from "../../game/names.ts";
import { versusIn } from "../../text/game.ts";
import type { Cursor } from "../board/cursor.ts";
import { api } from "../data/api.ts";
import { describeError } from "../data/errors.ts";
import { playerKey } from "../data/identity.ts";
import { say } from "../data/language.ts";
import { toFragment } from "../ui/address.ts";
import { Button } from "../ui/controls.tsx";
import { LoadFailure, useLoading } from "../ui/loading.tsx";
import { ResultBar } from "../ui/result-bar.tsx";
import { GAMES_A_PAGE, gamesFrom, type Source } from "./collection.ts";
import { OpeningBook } from "./opening-book.ts";

const ARCHIVE = "archive";
const OWN = "own";
const MOVES_SHOWN = 10;
const GAMES_SHOWN = 5;

/** The page is drawn, and can answer a tap, after each so many games. */
const GAMES_AT_ONCE = 50;

function sourceOf(choice: string): Source {
  if (choice === ARCHIVE) return { path: `/api/archive/export?limit=${GAMES_A_PAGE}` };
  return {
    path: `/api/me/export?limit=${GAMES_A_PAGE}${choice === OWN ? "" : `&opponent=${choice}`}`,
    token: playerKey(),
  };
}

function useBook(choice: string): { book: OpeningBook; isLoading: boolean; failure?: JSX.Element } {
  const [tries, setTries] = useState(0);
  const book = useMemo(() => new OpeningBook(), [choice, tries]);
  const [{ isDone, error }, setState] = useState<{ isDone?: boolean; error?: unknown }>({});
  useEffect(() => {
    let isCurrent = true;
    async function fill(): Promise<void> {
      for await (const games of gamesFrom(sourceOf(choice))) {
        for (const [index, game] of games.entries()) {
          if (index % GAMES_AT_ONCE === 0) await new Promise((resolve) => setTimeout(resolve));
          if (!isCurrent) return;
          if (index % GAMES_AT_ONCE === 0) setState({});
          book.add(game);
        }
      }
    }
    const end = (thrown?: unknown): unknown => isCurrent && setState({ isDone: true, error: thrown });
    setState({});
    fill().then(end, end);
    return () => {
      isCurrent = false;
    };
  }, [book]);
  const failure = error ? (
    <LoadFailure text={describeError(say, error)} retry={() => setTries(tries + 1)} />
  ) : undefined;
  return { book, isLoading: !isDone, failure };
}

function Played({ book, cursor, position }: { book: OpeningBook; cursor: Cursor; position: Position }): JSX.Element {
  const [shown, setShown] = useState({ position, moves: MOVES_SHOWN, games: GAMES_SHOWN });
  const limits = shown.position === position ? shown : { position, moves: MOVES_SHOWN, games: GAMES_SHOWN };
  const moves = book.movesFrom(position);
  const visits = book.visitsTo(position);
  return (
    <>
      <ul class="continuations">
        {moves.slice(0, limits.moves).map(({ move, count, results }) => {
          const [white, draws, black] = results;
          const words = say("book.results", { white, draws, black });
          return (
            <li key={move}>
              <button type="button" title={words} onClick={() => cursor.play(move)}>
                <b>{formatMove(position, move)}</b> <span>{count}</span> <ResultBar counts={results} />{" "}
                <small role="img" aria-label={words}>
                  {results.join(" · ")}
                </small>
              </button>
            </li>
          );
        })}
      </ul>
      {moves.length > limits.moves && (
        <Button label={say("book.allMoves")} plain onClick={() => setShown({ ...limits, moves: Infinity })} />
      )}
      <ul class="list">
        {visits.slice(0, limits.games).map(({ game: { site, tags, winner }, ply }) => (
          <li key={site}>
            <a href={`/analysis${toFragment({ game: idInPath(new URL(site).pathname), ply: String(ply) })}`}>
              {versusIn(say, tags)}
              <small>
                {formatScore({ winner, reason: "unknown" })} · {tags.Date}
              </small>
            </a>
          </li>
        ))}
      </ul>
      {visits.length > limits.games && (
        <Button label={say("myGames.more")} plain onClick={() => setShown({ ...limits, games: limits.games * 4 })} />
      )}
    </>
  );
}

function Explorer({ cursor }: { cursor: Cursor }): JSX.Element {
  const token = playerKey();
  const [choice, choose] = useState(token ? OWN : ARCHIVE);
  const { book, isLoading, failure } = useBook(choice);
  const { value: met } = useLoading(async () =>
    token ? api("GET /api/me/opponents", { token, query: { limit: 100 } }) : undefined,
  );
  const { position } = cursor.node;
  return (
    <div class="stack">
      <select aria-label={say("book.source")} value={choice} onChange={(event) => choose(event.currentTarget.value)}>
        {token && <option value={OWN}>{say("myGames.title")}</option>}
        <option value={ARCHIVE}>{say("book.archive")}</option>
        {met?.opponents.map(({ id, name }) => (
          <option key={id} value={id}>
            {say("book.against", { name: visibleName(name) || say("game.opponent") })}
          </option>
        ))}
      </select>
      {failure}
      <small role="status">
        {isLoading
          ? say("download.going", { count: book.size })
          : say("book.found", { found: book.visitsTo(position).length, count: book.size })}
      </small>
      <Played book={book} cursor={cursor} position={position} />
    </div>
  );
}

/** Nothing is fetched until it is opened. */
export function GamesFromHere({ cursor }: { cursor: Cursor }): JSX.Element {
  const [wasOpened, setOpened] = useState(false);
  return (
    <details onToggle={() => setOpened(true)}>
      <summary>{say("book.title")}</summary>
      {wasOpened && <Explorer cursor={cursor} />}
    </details>
  );
}
