// A player's finished games, which can be narrowed by result, colour and opponent. The address holds the choice.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { MyGame, Opponent } from "../../api/index.ts";
import { COLORS, type Color } from "../../engine/index.ts";
import { visibleName } from "../../game/names.ts";
import { api } from "../data/api.ts";
import { say } from "../data/language.ts";
import { withKey } from "../data/player.ts";
import { fragment, setFragment, toFragment } from "../ui/address.ts";
import { usePages } from "../ui/pages.tsx";
import { FinishedRow } from "./finished-row.tsx";

const GAMES_A_PAGE = 30;
const OUTCOMES = ["won", "drawn", "lost"] as const;

type Filter = { opponent?: string; color?: Color; outcome?: (typeof OUTCOMES)[number] };

interface Listed {
  items?: (MyGame & { tournamentNames?: Record<string, string> })[];
  foot: JSX.Element;
  filter: Filter;
  narrow(filter: Filter): void;
}

export function useFinishedGames(key: string, opponent?: string): Listed {
  const [filter, setFilter] = useState<Filter>(() => ({
    opponent,
    color: COLORS.find((color) => color === fragment().get("color")),
    outcome: OUTCOMES.find((outcome) => outcome === fragment().get("outcome")),
  }));
  const pages = usePages(`games${toFragment(filter)}`, async (cursor) => {
    const query = { status: "finished", ...filter, cursor, limit: GAMES_A_PAGE } as const;
    const { games, next, tournamentNames } = await withKey(key, (asPlayer) =>
      api("GET /api/me/games", { ...asPlayer, query }),
    );
    return { items: games.map((game) => ({ ...game, seat: null, tournamentNames })), next };
  });
  function narrow(change: Filter): void {
    const changed = { ...filter, ...change };
    // An opponent has a page of their own.
    if (changed.opponent === opponent) {
      setFragment(changed);
      setFilter(changed);
    } else location.assign(`/history${toFragment(changed)}`);
  }
  return { ...pages, filter, narrow };
}

export function FinishedGames({
  items,
  foot,
  filter,
  narrow,
  opponents,
}: Listed & { opponents: Opponent[] }): JSX.Element {
  const choice = (field: keyof Filter, options: (readonly [value: string, text: string])[]): JSX.Element => (
    <select
      aria-label={say(`filters.${field}`)}
      value={filter[field] ?? ""}
      onChange={({ currentTarget }) => narrow({ [field]: currentTarget.value || undefined })}
    >
      <option value="">{say(`filters.${field}`)}</option>
      {options.map(([value, text]) => (
        <option key={value} value={value}>
          {text}
        </option>
      ))}
    </select>
  );
  const isNarrowed = !!(filter.color || filter.outcome);
  return (
    <section class="stack">
      <h2>{say("myGames.finished")}</h2>
      {(isNarrowed || items?.length !== 0) && (
        <div class="filters">
          {choice(
            "outcome",
            OUTCOMES.map((outcome) => [outcome, say(`outcomes.${outcome}`)]),
          )}
          {choice(
            "color",
            COLORS.map((color) => [color, say(`sides.${color}`)]),
          )}
          {choice(
            "opponent",
            opponents.map(({ id, name }) => [id, visibleName(name) || say("game.opponent")]),
          )}
        </div>
      )}
      {items?.length === 0 && <p>{say(isNarrowed ? "history.noneFits" : "history.noGames")}</p>}
      <ul class="rows">
        {items?.map((game) => (
          <FinishedRow
            key={game.id + game.color}
            game={game}
            color={game.color}
            opponentId={game.opponent?.id}
            isBlocked={game.opponent?.blocked}
            unread={game.unread}
            tournamentNames={game.tournamentNames}
            href={`/g/${game.id}`}
          >
            {/* An opponent's page has one button for all the rows. */}
            {filter.opponent ? false : undefined}
          </FinishedRow>
        ))}
      </ul>
      {foot}
    </section>
  );
}
