import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { type Move, opponent } from "../../engine/index.ts";
import { nameOf } from "../../text/game.ts";
import { PLAY } from "../../text/game-page.ts";
import { SITE } from "../../text/site.ts";
import { tokenInFragment } from "../client/address.ts";
import { noteGame } from "../client/known-games.ts";
import { say } from "../client/language.ts";
import { Alert, useAction } from "../ui/action.tsx";
import { BoardArea, MoveList, Stepper, TypeMove, useBoard } from "../ui/board.tsx";
import { Button, lazy } from "../ui/controls.tsx";
import { useGameCursor } from "../ui/cursor.ts";
import { useStored } from "../ui/stored.ts";
import { Tool } from "../ui/tool.tsx";
import { ClockNotes } from "./clock-notes.tsx";
import { Drawer } from "./drawer.tsx";
import { useExploring } from "./exploring.ts";
import { Lead } from "./lead.tsx";
import { useLinkedMove } from "./linked-move.ts";
import type { Panel } from "./panels.tsx";
import { PlayerBar } from "./player-bar.tsx";
import { Prompt } from "./prompt.tsx";
import { unsentMessage, useSending } from "./sending.ts";
import type { Session } from "./session.ts";
import { useUnread } from "./unread.ts";
import { UnsentMove } from "./unsent-move.tsx";

const Explore = lazy(async () => (await import("./explore/explore.tsx")).Explore, { quiet: true });
const Menu = lazy(async () => (await import("./menu.tsx")).Menu, { quiet: true });
const Messages = lazy(async () => (await import("./messages.tsx")).Messages, { quiet: true });
const OpenPanel = lazy(async () => (await import("./panels.tsx")).OpenPanel, { quiet: true });
const NextGame = lazy(async () => (await import("./next-game.tsx")).NextGame, { quiet: true });

/** The game page, once there is a game to show. */
export function Table({ session, alerts }: { session: Session; alerts: (string | false | undefined)[] }): JSX.Element {
  const { game, me, seat } = session;
  const board = useBoard();
  const action = useAction(game.version);
  const [invite] = useState(() => tokenInFragment("invite"));
  const [flipped, setFlipped] = useState(false);
  const [confirms = true, changeConfirms] = useStored("confirm");
  const [draft, setDraft] = useState(() => unsentMessage(game.id));
  const [panel, setPanel] = useState<Panel | "menu">();
  const [drawer, setDrawer] = useState<"chat" | "type">();
  const unread = useUnread(session, drawer === "chat");
  const sending = useSending(session, { message: draft }, (sent) => setDraft((now) => (now === sent ? "" : now)));
  const { unsent, send } = sending;

  const cursor = useGameCursor(game.start, [...game.moves, ...unsent]);
  const { node, latest } = cursor;
  const myTurn = !game.result && me?.color === game.turn;
  const canMove = myTurn && node === latest && unsent.length === 0;
  const home = me?.color ?? (invite && game.status === "waiting" && game.players.white ? "black" : "white");
  const orientation = flipped ? opponent(home) : home;

  const exploring = useExploring(board, cursor);

  useLinkedMove(board, game, canMove);
  // Before the page is painted, since a tap may leave it at once.
  useLayoutEffect(() => seat && noteGame(game, seat.color), [game.version, seat?.color]);

  const bar = (color: typeof home): JSX.Element => (
    <PlayerBar game={game} color={color} node={node} mine={me?.color === color} />
  );
  const toggle = (name: typeof drawer) => (): void => setDrawer(drawer === name ? undefined : name);
  const closePanel = (): void => setPanel(undefined);
  const onMove = canMove ? (move: Move): unknown => action.run(() => send(move)) : undefined;
  const prompt = <Prompt session={session} open={setPanel} />;
  const newest = unread.at(-1);
  const pageAlerts = alerts.map((text) => <Alert key={text} text={text} passive />);
  const table = (
    <div class="table game">
      <Lead
        session={session}
        action={action}
        invite={invite}
        instead={unsent.length > 0 ? say(SITE.sending) : node !== latest && !game.result && say(PLAY.earlier)}
        prompt={game.ply <= 1 && prompt}
      >
        {pageAlerts}
        <Alert text={action.error} />
        <UnsentMove sending={sending} action={action} />
        {newest && (
          <button type="button" class="bubble" onClick={toggle("chat")}>
            <b>
              <bdi>{nameOf(say, game, newest.by)}</bdi>
            </b>{" "}
            <bdi>{newest.text}</bdi>
          </button>
        )}
      </Lead>
      <BoardArea
        board={board}
        view={{ node, orientation, onMove, confirm: confirms }}
        above={bar(opponent(orientation))}
        below={bar(orientation)}
      >
        <Stepper cursor={cursor} steps={["previous", "next"]} />
        {me && !game.result && <Tool icon="explore" label={PLAY.explore} onClick={exploring.ask} />}
        {seat && (
          <Tool icon="chat" label={PLAY.chat} open={drawer === "chat"} onClick={toggle("chat")}>
            {newest && (
              <span class="badge" role="img" aria-label={say(PLAY.unread, { count: unread.length })}>
                {unread.length}
              </span>
            )}
          </Tool>
        )}
        {me && !game.result && <Tool icon="type" label={PLAY.type} open={drawer === "type"} onClick={toggle("type")} />}
        <Tool icon="more" label={PLAY.more} onClick={() => setPanel("menu")} />
      </BoardArea>
      <div class="side">
        {node !== latest && <Button label={PLAY.toLatest} onClick={() => cursor.go(latest)} />}
        {drawer === "chat" && seat && (
          <Drawer key="chat">
            <Messages session={session} draft={draft} setDraft={setDraft} />
          </Drawer>
        )}
        {drawer === "type" && !game.result && (
          <Drawer key="type">
            <TypeMove board={board} node={node} />
            {!canMove && <small>{say(PLAY.typeLater)}</small>}
          </Drawer>
        )}
        {draft && myTurn && drawer !== "chat" && <small>{say(PLAY.withMove, { text: draft })}</small>}
        {me && !myTurn && <NextGame id={game.id} />}
        {game.ply > 1 && prompt}
        <div class={`score ${cursor.root.position.turn}-first`}>
          <MoveList cursor={cursor} />
        </div>
        {!game.result && !!seat?.conditionals.length && (
          <small>{say(PLAY.conditionals, { count: seat.conditionals.length })}</small>
        )}
        <ClockNotes game={game} />
      </div>
      {panel === "menu" ? (
        <Menu
          close={closePanel}
          session={session}
          open={setPanel}
          ply={node.ply}
          orientation={orientation}
          flip={() => setFlipped(!flipped)}
          confirms={confirms}
          setConfirms={(on) => changeConfirms(() => on)}
        />
      ) : (
        panel && (me || panel === "share") && <OpenPanel panel={panel} session={session} onClose={closePanel} />
      )}
    </div>
  );
  return (
    <>
      {me && exploring.stage && (
        <Explore
          {...exploring}
          session={session}
          me={me}
          board={board}
          orientation={orientation}
          ply={node.ply}
          canPlay={myTurn && unsent.length === 0}
        >
          {pageAlerts}
        </Explore>
      )}
      {!(me && exploring.stage === "shown") && table}
    </>
  );
}
