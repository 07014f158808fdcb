// A player's opponents and finished games. With `#opponent=`, those of one.

import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { Opponent } from "../../api/index.ts";
import { describeScore } from "../../text/game.ts";
import { api } from "../data/api.ts";
import { localDate, say } from "../data/language.ts";
import { guestPass } from "../data/passes.ts";
import { findKey, withKey } from "../data/player.ts";
import { NewGameButton, termsAfter } from "../new-game/button.tsx";
import { type AvoidingChange, changeOpponent, MuteAndBlock, readOpponent } from "../people/avoid.tsx";
import { DownloadGames } from "../people/download.tsx";
import { FinishedGames, useFinishedGames } from "../people/finished-games.tsx";
import { TotalsTable } from "../people/totals.tsx";
import { Alert, useAction } from "../ui/action.tsx";
import { pathToOpponent, tokenInFragment } from "../ui/address.ts";
import { Button } from "../ui/controls.tsx";
import { useLoading } from "../ui/loading.tsx";
import { mount } from "../ui/mount.tsx";
import { Name } from "../ui/name.tsx";
import { usePages } from "../ui/pages.tsx";
import { keepList, keepPlace, keptList } from "../ui/place.ts";
import { GuestNotice } from "../who/guest.tsx";
import { PlayedBefore, WhoDialog } from "../who/played-before.tsx";

const OPPONENTS_A_PAGE = 30;
const FIRST_OPPONENTS = 6;

const aboutOpponent = (opponent: Opponent): string =>
  [
    describeScore(say, opponent),
    opponent.playing > 0 && say("people.playing", { count: opponent.playing }),
    opponent.blocked ? say("people.blocked") : opponent.muted && say("people.muted"),
  ]
    .filter(Boolean)
    .join(" · ");

const useOpponents = (key: string): ReturnType<typeof usePages<Opponent>> =>
  usePages("opponents", async (cursor) => {
    const query = { cursor, limit: OPPONENTS_A_PAGE };
    const { opponents, next } = await withKey(key, (asPlayer) => api("GET /api/me/opponents", { ...asPlayer, query }));
    return { items: opponents, next };
  });

function Opponents({ items, foot }: ReturnType<typeof useOpponents>): JSX.Element {
  const [showsAll, setShowsAll] = useState(!!keptList("all opponents"));
  keepList("all opponents", showsAll);
  const isCut = !showsAll && !!items && items.length > FIRST_OPPONENTS;
  return (
    <section class="stack">
      <h2>{say("history.opponents")}</h2>
      {items?.length === 0 && <p>{say("history.noOpponents")}</p>}
      <ul class="rows">
        {items?.slice(0, isCut ? FIRST_OPPONENTS : undefined).map((opponent) => (
          <li key={opponent.id}>
            <a href={pathToOpponent(opponent.id)}>
              <span class="lines">
                <Name person={opponent} id={opponent.id} />
                <small>{aboutOpponent(opponent)}</small>
              </span>
              <small>{localDate(opponent.metAt)}</small>
            </a>
          </li>
        ))}
      </ul>
      {isCut ? <Button label={say("site.more")} onClick={() => setShowsAll(true)} /> : foot}
    </section>
  );
}

function Everyone({ playerKey }: { playerKey: string }): JSX.Element {
  const games = useFinishedGames(playerKey);
  const opponents = useOpponents(playerKey);
  const totals = usePages("totals", async () => ({
    items: [await withKey(playerKey, (asPlayer) => api("GET /api/me/totals", asPlayer))],
    next: null,
  }));
  useLayoutEffect(keepPlace, []);
  return (
    <>
      <h1>{say("pages.history")}</h1>
      <div class="history">
        <div class="stack">
          {totals.items ? <TotalsTable totals={totals.items[0]!} /> : totals.foot}
          <Opponents {...opponents} />
          {!!games.items?.length && (
            <DownloadGames
              label={say("history.download")}
              fileName="gounki-my-games.pgn"
              path="/api/me/export?limit=50"
              token={playerKey}
            />
          )}
        </div>
        <FinishedGames {...games} opponents={opponents.items ?? []} />
      </div>
    </>
  );
}

function OneOpponent({ playerKey, id }: { playerKey: string; id: string }): JSX.Element {
  const action = useAction();
  const games = useFinishedGames(playerKey, id);
  const { value, failure } = useLoading(() => readOpponent(id));
  const [changed, setChanged] = useState<Opponent>();
  const opponent = changed ?? value;
  useLayoutEffect(() => void (value && keepPlace()), [!value]);
  const change = (body: AvoidingChange): Promise<void> =>
    action.run(async () => setChanged(await changeOpponent(id, body)));
  return (
    <>
      <a href="/history">{say("history.all")}</a>
      {!opponent && (failure ?? <p>{say("site.loading")}</p>)}
      {opponent && (
        <div class="history">
          <div class="card">
            <h1>
              <Name person={opponent} id={id} />
            </h1>
            <p>{aboutOpponent(opponent)}</p>
            {!opponent.blocked && (
              <NewGameButton again={{ opponent, terms: termsAfter(games.items?.[0]) }} look="primary" />
            )}
            <details open={value?.muted || value?.blocked}>
              <summary>{say("history.avoid")}</summary>
              <MuteAndBlock {...opponent} onChange={change} />
            </details>
            <Alert text={action.error} />
          </div>
          <FinishedGames {...games} opponents={[opponent]} />
        </div>
      )}
    </>
  );
}

function HistoryPage(): JSX.Element {
  const { value } = useLoading(async () => ({ key: await findKey() }));
  const id = tokenInFragment("opponent");
  const guest = guestPass();
  if (value?.key) {
    return (
      <div class="stack wide">
        {id ? <OneOpponent playerKey={value.key} id={id} /> : <Everyone playerKey={value.key} />}
      </div>
    );
  }
  return (
    <div class="column">
      <h1>{say("pages.history")}</h1>
      <p>{say(!value ? "site.loading" : guest ? "history.guest" : "settings.none")}</p>
      {value && (guest ? <GuestNotice pass={guest} /> : <PlayedBefore />)}
      <WhoDialog />
    </div>
  );
}

mount("history", HistoryPage);
