// A crowd's vote on its game's own page: a reader votes, and the author may close it.

import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { type Color, formatMove, type Move, parsePosition } from "../../engine/index.ts";
import { SECOND } from "../../game/limits.ts";
import { type Game, votingIn } from "../../game/view.ts";
import { widgetSnippet } from "../../picture/embed.ts";
import type { BoardView } from "../board/board.ts";
import { describeVote, drawTally, leadersOf } from "../board/tally.ts";
import { api } from "../data/api.ts";
import { hasCode, PageError } from "../data/errors.ts";
import { say } from "../data/language.ts";
import { voteIn } from "../data/preferences.ts";
import { clockOffset } from "../data/server-time.ts";
import type { Session } from "../data/session.ts";
import type { Action } from "../ui/action.tsx";
import { askFirst } from "../ui/ask.tsx";
import { Button, Copyable } from "../ui/controls.tsx";
import { useStore } from "../ui/store.ts";

interface Props {
  session: Session;
  action: Action;
  orientation: Color;
  onView: (view: Partial<BoardView>) => void;
}

/** What the board of the latest position gains while a crowd votes. Only who has voted sees the tally, so that it sways nobody. */
function viewWhileVoting({ session, action, orientation }: Props, own: string | undefined): Partial<BoardView> {
  const { game, me, isSpectator } = session;
  const crowd = votingIn(game);
  if (!crowd) return {};
  async function vote(chosen: Move): Promise<void> {
    const store = voteIn(game.id);
    const body = { move: formatMove(parsePosition(game.position), chosen), ply: game.ply };
    // The id is kept first, so that a vote whose answer is lost is not counted twice.
    store.update((cast) => cast ?? { voter: crypto.randomUUID() });
    const { voter } = store.get()!;
    try {
      session.showGame(await api("PUT /api/games/{id}/votes/{voter}", { params: { id: game.id, voter }, body }));
      store.save({ voter, ...body });
    } catch (error) {
      if (!hasCode(error, "stale", "game_over")) throw error;
      await session.refresh();
      throw new PageError("crowd.tooLate");
    }
  }
  return {
    overlay: me || own ? drawTally(crowd, own, orientation) : undefined,
    ...(isSpectator && {
      onMove: (move) => action.run(() => vote(move)),
      confirm: true,
      confirmLabel: (move) => say("crowd.voteFor", { move }),
    }),
  };
}

export function Vote(props: Props): JSX.Element | null {
  const { session, action, orientation, onView } = props;
  const { game, me, isSpectator, changeGame } = session;
  const cast = useStore(voteIn(game.id));
  const own = cast?.ply === game.ply ? cast.move : undefined;
  useLayoutEffect(() => onView(viewWhileVoting(props, own)), [game.version, own, orientation, isSpectator, !me]);
  const crowd = votingIn(game);
  const [, setTime] = useState(0);
  useEffect(() => {
    const timer = crowd?.closesAt && setInterval(() => setTime(Date.now()), SECOND);
    return () => timer && clearInterval(timer);
  }, [crowd?.closesAt]);
  const now = Date.now() + useStore(clockOffset);
  if (!crowd) return null;
  const close = (): Promise<void> =>
    changeGame((asSeat) => api("POST /api/games/{id}/votes/close", { ...asSeat, body: { ply: game.ply } }));
  async function end(): Promise<void> {
    if (await askFirst(say("crowd.endSure"), say("crowd.end")))
      await action.run(() => changeGame((asSeat) => api("POST /api/games/{id}/abort", asSeat)));
  }
  return (
    <div class="card vote">
      {!me && <b role="status">{own ? say("crowd.voted", { move: own }) : say("crowd.how")}</b>}
      {(me || own) && (
        <ol aria-label={say("crowd.tally")}>
          {leadersOf(crowd, own).map(({ move, count }) => (
            <li key={move}>
              {move} <b>{count}</b>
            </li>
          ))}
        </ol>
      )}
      <small role="timer">{describeVote(say, crowd, now)}</small>
      {me && crowd.votes[0] && (
        <Button label={say("crowd.close")} primary={!crowd.seconds} onClick={() => action.run(close)} />
      )}
      {me && !crowd.votes[0] && <Button label={say("crowd.end")} plain onClick={end} />}
      <small>{say("crowd.informal")}</small>
    </div>
  );
}

/** What the author puts in their post. */
export function CallToVote({ game, isOpen }: { game: Game; isOpen: boolean }): JSX.Element {
  return (
    <details class="card" open={isOpen}>
      <summary>{say("crowd.invite")}</summary>
      <small>{say("crowd.link")}</small>
      <Copyable label={say("share.link")} text={`${location.origin}/g/${game.id}`} shareable />
      <small>{say("share.widget")}</small>
      <Copyable label={say("share.widget")} text={widgetSnippet(location.origin, { game: game.id })} rows={2} />
    </details>
  );
}
