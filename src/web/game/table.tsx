import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { COLORS, formatMove, type Move, opponent } from "../../engine/index.ts";
import { turnKey } from "../../game/match.ts";
import { isTurnOf } from "../../game/view.ts";
import { nameOf, titleOf } from "../../text/game.ts";
import { INVITE, PLAY } from "../../text/game-page.ts";
import { describeClock } from "../../text/time.ts";
import { fragment, setFragment, tokenInFragment } from "../client/address.ts";
import { api, hasCode } from "../client/api.ts";
import { noteGame } from "../client/known-games.ts";
import { lang, localTime, say } from "../client/language.ts";
import { Alert, useAction } from "../ui/action.tsx";
import { BoardArea, MoveList, Stepper, TypeMove, useBoard } from "../ui/board.tsx";
import { Copyable, lazy } from "../ui/controls.tsx";
import { useGameCursor } from "../ui/cursor.ts";
import { HowToMove } from "../ui/how-to-move.tsx";
import { useStored } from "../ui/stored.ts";
import { headline, invitation } from "./headline.ts";
import { useLinkedMove } from "./linked-move.ts";
import { LatestMessage, Messages } from "./messages.tsx";
import { Offers } from "./offers.tsx";
import type { Panel } from "./panels.tsx";
import { PlayerBar } from "./player-bar.tsx";
import { mayPrompt } from "./prompting.ts";
import type { Session } from "./session.ts";

const Join = lazy<{ session: Session; invite: string }>(async () => (await import("./join.tsx")).Join);
const Menu = lazy(async () => (await import("./menu.tsx")).Menu, { quiet: true });
const NotifyPrompt = lazy(async () => (await import("./notify-prompt.tsx")).NotifyPrompt, { quiet: true });
const OpenPanel = lazy(async () => (await import("./panels.tsx")).OpenPanel, { quiet: true });
const NextGame = lazy(async () => (await import("./next-game.tsx")).NextGame, { quiet: true });

/** The game page, once there is a game to show. */
export function Table({ session, alerts }: { session: Session; alerts: (string | false | undefined)[] }): JSX.Element {
  const { game, me, seat } = session;
  const board = useBoard();
  const action = useAction(game.version);
  const [invite] = useState(() => tokenInFragment("invite"));
  const [ownInvite] = useState(!!invite && !!me);
  const [flipped, setFlipped] = useState(false);
  const [confirms = true, changeConfirms] = useStored("confirm");
  const [draft, setDraft] = useState("");
  const [panel, setPanel] = useState<Panel>();
  const [menuOpen, setMenuOpen] = useState(false);
  // It belongs to one turn, and lapses with it.
  const [sending, setSending] = useState<{ turn: string; move: string }>();

  const turn = turnKey(game);
  const unsent = sending?.turn === turn ? [sending.move] : [];
  const cursor = useGameCursor(game.start, [...game.moves, ...unsent]);
  const { node, latest } = cursor;
  const myTurn = !game.result && me?.color === game.turn;
  const canMove = myTurn && node === latest && unsent.length === 0;
  const home = me?.color ?? (invite && game.status === "waiting" && game.players.white ? "black" : "white");
  const orientation = flipped ? opponent(home) : home;
  const status = invite && !me && game.status === "waiting" ? invitation(game) : headline(game, me?.color);

  useLinkedMove(board, game, canMove);
  // Before the page is painted, since a tap may leave it at once.
  useLayoutEffect(() => seat && noteGame(game, seat.color), [game.version, seat?.color]);
  useEffect(() => {
    document.title = `${me && isTurnOf(game, me.color) ? "● " : ""}${status} · ${titleOf(say, game)} · Gounki`;
  });
  useEffect(() => {
    if (ownInvite && fragment().has("invite")) setFragment({});
  }, []);

  async function send(chosen: Move): Promise<void> {
    const move = formatMove(node.position, chosen);
    setSending({ turn, move });
    try {
      const body = { move, ply: game.ply, takebacks: game.takebacks, message: draft };
      await session.changeGame((asSeat) => api("POST /api/games/{id}/moves", { ...asSeat, body }));
      setDraft("");
    } catch (error) {
      throw hasCode(error, "unreachable") ? new Error(say(PLAY.unsent)) : error;
    } finally {
      setSending(undefined);
    }
  }

  const bar = (color: typeof home): JSX.Element => (
    <PlayerBar game={game} color={color} node={node} mine={me?.color === color} />
  );
  const prompt = mayPrompt(session) && <NotifyPrompt session={session} open={setPanel} />;
  const onMove = canMove ? (move: Move): unknown => action.run(() => send(move)) : undefined;
  return (
    <div class="table">
      <div class="lead">
        <h1 aria-live="polite" class={myTurn && game.status === "playing" ? "urgent" : undefined}>
          {node === latest ? status : say(PLAY.earlier)}
        </h1>
        {alerts.map((text) => (
          <Alert key={text} text={text} passive />
        ))}
        <Alert text={action.error} />
        {!me && !invite && game.status === "waiting" && <small>{say(PLAY.needsInvite)}</small>}
        <LatestMessage session={session} />
        {invite && !me && <Join session={session} invite={invite} />}
        {seat?.invite && game.status === "waiting" && (
          <div class="card">
            <p>{say(ownInvite ? INVITE.own : PLAY.sendInvite)}</p>
            <Copyable label={INVITE.link} text={seat.invite.url} shareable />
            {myTurn && <small>{say(INVITE.early)}</small>}
          </div>
        )}
        <Offers session={session} action={action} />
        {game.ply <= 1 && prompt}
      </div>
      <BoardArea
        board={board}
        view={{ node, orientation, onMove, confirm: confirms }}
        above={bar(opponent(orientation))}
        below={bar(orientation)}
      >
        <Stepper cursor={cursor} onFlip={() => setFlipped(!flipped)} />
      </BoardArea>
      <div class="side">
        {me && !myTurn && <NextGame id={game.id} />}
        {game.clock && !game.result && (
          <small>
            {describeClock(lang, game.clock)}
            {game.deadline && ` · ${say(PLAY.deadline, { time: localTime(game.deadline) })}`}
          </small>
        )}
        {COLORS.map((color) => {
          const until = game.pausedUntil[color];
          return (
            until && <p key={color}>{say(PLAY.paused, { name: nameOf(say, game, color), time: localTime(until) })}</p>
          );
        })}
        {game.ply > 1 && prompt}
        <MoveList cursor={cursor} />
        {canMove && <TypeMove board={board} node={node} />}
        {seat && <Messages session={session} draft={draft} setDraft={setDraft} />}
        <HowToMove />
        <details open={menuOpen} onToggle={(event) => setMenuOpen(event.currentTarget.open)}>
          <summary>{say(PLAY.more)}</summary>
          {menuOpen && (
            <Menu
              close={() => setMenuOpen(false)}
              session={session}
              open={setPanel}
              ply={node.ply}
              confirms={confirms}
              setConfirms={(on) => changeConfirms(() => on)}
            />
          )}
        </details>
      </div>
      {panel && (me || panel === "share") && (
        <OpenPanel panel={panel} session={session} onClose={() => setPanel(undefined)} />
      )}
    </div>
  );
}
