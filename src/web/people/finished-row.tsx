import type { ComponentChildren, JSX } from "preact";
import { type Color, opponent } from "../../engine/index.ts";
import type { GameSummary } from "../../game/summary.ts";
import { describeReason, outcomeOf } from "../../text/game.ts";
import { localDate, say } from "../data/language.ts";
import { NewGameButton, termsAfter } from "../new-game/button.tsx";
import { Name } from "../ui/name.tsx";
import { SmallBoard } from "../ui/small-board.tsx";
import { UnreadCount } from "./unread.tsx";

interface Props {
  game: GameSummary;
  color: Color;
  opponentId: string | undefined;
  isBlocked: boolean | undefined;
  unread: number | undefined;
  href: string;
  tournamentNames: Record<string, string> | undefined;
  onInvited?: () => unknown;
  /** This takes the place of the button. */
  children?: ComponentChildren;
}

/** A finished game in a list: how it ended, against whom, and when. */
export function FinishedRow({
  game,
  color,
  opponentId: id,
  isBlocked,
  unread,
  href,
  tournamentNames,
  onInvited,
  children,
}: Props): JSX.Element {
  const outcome = outcomeOf(game.result!, color);
  const person = game.players[opponent(color)];
  return (
    <li>
      <a href={href}>
        <SmallBoard position={game.position} lastMove={game.lastMove} orientation={color} />
        <span class="lines">
          <Name person={person ?? { name: say("gamePage.openSeat") }} id={id} />
          <small>
            <b class={`outcome ${outcome}`}>{say(`outcomes.${outcome}`)}</b>{" "}
            {outcome !== "aborted" && `${describeReason(say, game.result!)}, `}
            {say(`playedAs.${color}`)}
          </small>
          <small>
            {localDate(game.finishedAt!)} · {say("archive.length", { count: Math.ceil(game.ply / 2) })}
          </small>
          {game.tournament && (
            <small>
              <bdi>{tournamentNames?.[game.tournament.id] ?? say("pages.tournament")}</bdi>
            </small>
          )}
          <UnreadCount count={unread} />
        </span>
      </a>
      {children ??
        (person && (id || person.computer) && !isBlocked && (
          <NewGameButton
            again={{ opponent: { ...person, id }, terms: termsAfter(game) }}
            look="plain"
            onInvited={onInvited}
          />
        ))}
    </li>
  );
}
