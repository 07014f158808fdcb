import type { ComponentChildren, JSX } from "preact";
import { type Color, opponent } from "../../engine/index.ts";
import type { GameSummary } from "../../game/summary.ts";
import { describeResult, outcomeOf } from "../../text/game.ts";
import { localDate, say } from "../data/language.ts";
import { NewGameButton, termsAfter } from "../new-game/button.tsx";
import { Name } from "../ui/name.tsx";
import { UnreadCount } from "./unread.tsx";

interface Props {
  game: GameSummary;
  color: Color;
  opponentId: string | undefined;
  isBlocked: boolean | undefined;
  unread: number | undefined;
  href: string;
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
  onInvited,
  children,
}: Props): JSX.Element {
  const outcome = outcomeOf(game.result!, color);
  const person = game.players[opponent(color)];
  return (
    <li>
      <a href={href} title={describeResult(say, game.result!)}>
        <b class={`outcome ${outcome}`}>{say(`outcomes.${outcome}`)}</b>
        <span class="lines">
          <Name person={person ?? { name: say("gamePage.openSeat") }} id={id} />
          <small>
            {localDate(game.finishedAt!)} · {say("archive.length", { count: Math.ceil(game.ply / 2) })}
          </small>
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
