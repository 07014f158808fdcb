// The games that this browser holds by their links alone. Each is read as it is shown, so nothing about it is stale.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { summaryOf } from "../../game/summary.ts";
import { api } from "../data/api.ts";
import { hasCode } from "../data/errors.ts";
import { ownSeatsIn, pathToSeat } from "../data/games.ts";
import { say } from "../data/language.ts";
import { forgetPass, noteOver, type Pass } from "../data/passes.ts";
import { askFirst } from "../ui/ask.tsx";
import { Button } from "../ui/controls.tsx";
import { useLoading } from "../ui/loading.tsx";
import { AddToMyGames, GuestNotice } from "../who/guest.tsx";
import { GameSummaryCard } from "./game-card.tsx";

/** Each costs a request, so a long list comes a few at a time. */
const SHOWN_AT_ONCE = 12;

function PassCard({ pass, now, visit }: { pass: Pass; now: number; visit: number }): JSX.Element {
  const { id, color } = pass;
  const { value, failure } = useLoading(
    () =>
      api("GET /api/games/{id}", { params: { id } }).catch((error) => {
        if (!hasCode(error, "not_found", "removed")) throw error;
        return "gone" as const;
      }),
    pass.isOver || visit,
  );
  const isOver = value === "gone" || !!value?.result;
  useEffect(() => void (isOver && noteOver(pass)), [isOver]);
  async function forget(): Promise<void> {
    if (isOver || (await askFirst(say("myGames.forgetSure"), say("myGames.forget"))))
      forgetPass(pass, ownSeatsIn(id).length > 0);
  }
  return (
    <li class="game-card">
      <a href={pathToSeat(pass)}>
        {value && value !== "gone" ? (
          <GameSummaryCard known={{ game: summaryOf(value), color, lost: false }} now={now} />
        ) : (
          <>
            <div class="small-board" />
            <b>{say("pages.game")}</b>
            <span>{say(value ? "myGames.notFound" : failure ? "myGames.unread" : "site.loading")}</span>
          </>
        )}
      </a>
      <Button label={say("myGames.forget")} plain onClick={forget} />
    </li>
  );
}

interface Props {
  passes: Pass[];
  now: number;
  /** It changes whenever the games should be read again. */
  visit: number;
  onAdded: () => unknown;
}

function PassList({ passes, now, visit, onAdded }: Props): JSX.Element {
  const [shown, setShown] = useState(SHOWN_AT_ONCE);
  const guest = passes.find(({ status }) => status === "owned");
  const free = passes.filter(({ status }) => status === "free");
  return (
    <div class="stack">
      {guest && <GuestNotice pass={guest} />}
      {free.length > 0 && <AddToMyGames seats={free} onAdded={onAdded} />}
      <ul class="game-cards">
        {passes.slice(0, shown).map((pass) => (
          <PassCard key={pass.id + pass.color} pass={pass} now={now} visit={visit} />
        ))}
      </ul>
      {passes.length > shown && <Button label={say("myGames.more")} onClick={() => setShown(shown + SHOWN_AT_ONCE)} />}
    </div>
  );
}

/** Beside a player's own games they are folded away once all are over, and then cost nothing until they are asked for. */
export function Passes({ hasPlayer, ...props }: Props & { hasPlayer: boolean }): JSX.Element {
  const [isOpen, setOpen] = useState(() => props.passes.some(({ isOver }) => !isOver));
  if (!hasPlayer) return <PassList {...props} />;
  return (
    <details open={isOpen} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>{say("myGames.byLink", { count: props.passes.length })}</summary>
      {isOpen && <PassList {...props} />}
    </details>
  );
}
