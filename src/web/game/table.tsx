import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { type Move, opponent } from "../../engine/index.ts";
import { hasMoved } from "../../game/match.ts";
import { timeOfMove } from "../../game/view.ts";
import { nameOf } from "../../text/game.ts";
import { describeThreats } from "../../text/move.ts";
import type { BoardView } from "../board/board.ts";
import { noteGame } from "../data/games.ts";
import { localTime, say } from "../data/language.ts";
import { confirmsMoves } from "../data/preferences.ts";
import type { Session } from "../data/session.ts";
import { countMove, hintsFor } from "../teaching/hints.ts";
import { Alert, useAction } from "../ui/action.tsx";
import { BoardArea, MoveList, Stepper, TypeMove, useBoard, useGameCursor } from "../ui/board.tsx";
import { Button, Dialog, Tool } from "../ui/controls.tsx";
import { lazy } from "../ui/loading.tsx";
import { isWide } from "../ui/screen.ts";
import { useStore } from "../ui/store.ts";
import { WhoDialog } from "../who/played-before.tsx";
import { Attention } from "./attention.tsx";
import { Chat, UnsentMessage } from "./chat.tsx";
import { ClockNotes } from "./clock.tsx";
import { Drawer } from "./drawer.tsx";
import type { Chosen } from "./explore/explore.tsx";
import type { OpenedInvite } from "./join.tsx";
import { Lead } from "./lead.tsx";
import { useMessageDraft, useUnread } from "./messages.ts";
import { NextGame } from "./next-game.tsx";
import { Note } from "./note.tsx";
import { NotifyPrompt, SeatChannels } from "./notify-prompt.tsx";
import { PANEL_TITLES, type Panel } from "./panels/titles.ts";
import { PlayerBar } from "./player-bar.tsx";
import { usePremove } from "./premove.ts";
import { Score } from "./score.tsx";
import { UnsentNotice, useLinkedMove, useSending } from "./sending.tsx";
import { UnsavedLines } from "./unsaved-lines.tsx";
import { WhoseSeat } from "./whose-seat.tsx";

// Most visits only look or move, so these are fetched when they are needed.
const Vote = lazy(async () => (await import("./vote.tsx")).Vote, { quiet: true });
const TournamentOfGame = lazy(async () => (await import("./tournament.tsx")).TournamentOfGame, { quiet: true });
const CallToVote = lazy(async () => (await import("./vote.tsx")).CallToVote, { quiet: true });
const Explore = lazy(async () => (await import("./explore/explore.tsx")).Explore, { quiet: true });
const LazyPanel = lazy(async () => (await import("./panels/index.tsx")).PanelContent);

interface Props {
  session: Session;
  invite: OpenedInvite | undefined;
  alerts: (string | false | undefined)[];
}

/** The game page, once there is a game to show. */
export function Table({ session, invite, alerts }: Props): JSX.Element {
  const { game, me, seat } = session;
  const board = useBoard();
  // An error goes when the game changes by more than a vote, or when a lost connection is back.
  const connections = useRef(0);
  const connection = useMemo(() => (connections.current += Number(session.online)), [session.online]);
  const action = useAction(`${game.crowd ? game.ply : game.version} ${connection}`);
  const [flipped, setFlipped] = useState(false);
  const confirms = (useStore(confirmsMoves) ?? true) && !game.quick;
  const draft = useMessageDraft(session);
  const [panel, setPanel] = useState<Panel>();
  const [drawer, setDrawer] = useState<"chat" | "type">();
  const hasChatColumn = useStore(isWide) && game.rules.chat && !!game.players.white && !!game.players.black;
  const sending = useSending(session, draft);
  const { unsent, send } = sending;

  const cursor = useGameCursor(game.start, [...game.moves, ...unsent]);
  const { node, latest } = cursor;
  const myTurn = !game.result && me?.color === game.turn;
  const canMove = myTurn && node === latest && unsent.length === 0;
  const home =
    me?.color ?? game.crowd?.color ?? (invite && game.status === "waiting" && game.players.white ? "black" : "white");
  const orientation = flipped ? opponent(home) : home;

  // The explorer borrows the board, and may hand it back with a move to enter.
  const [{ stage, chosen }, setExplorer] = useState<{ stage?: "loading" | "shown"; chosen?: Chosen }>({});
  useLayoutEffect(() => chosen && board.propose(chosen.move, chosen.unseen || undefined), [chosen]);
  function leaveExplorer(move?: Chosen): void {
    cursor.go(cursor.latest);
    setExplorer({ chosen: move });
  }

  const showsChat = hasChatColumn || drawer === "chat";
  const unread = useUnread(session);

  useLinkedMove(board, game, canMove);
  // This comes before the page is painted, since a tap may leave it at once.
  useLayoutEffect(
    () =>
      void (
        seat &&
        me?.byKey &&
        noteGame(game, seat.color, { mutedAs: seat.opponentMutedAs, unread: unread.messages.length })
      ),
    [game.version, me?.byKey, seat?.color, seat?.opponentMutedAs, unread.messages.length],
  );

  const bar = (color: typeof home): JSX.Element => <PlayerBar session={session} color={color} node={node} />;
  const toggle = (name: typeof drawer) => (): void => setDrawer(drawer === name ? undefined : name);
  const closePanel = (): void => setPanel(undefined);
  const onMove = canMove ? (move: Move): unknown => action.run(() => send(move).then(countMove)) : undefined;
  const warns = game.rules.warnings && !game.result;
  const hint = me && !game.result && !game.quick ? hintsFor(node, me.color) : undefined;
  const threats = warns && node === latest ? describeThreats(say, node.position) : [];
  const premove = usePremove(session, node === latest && !stage ? node : undefined, onMove);
  const [voting, setVoting] = useState<Partial<BoardView>>({});
  const lacksVoters = !!game.crowd && !hasMoved(game, game.crowd.color);
  const callToVote = me && game.crowd && !game.result && <CallToVote game={game} isOpen={lacksVoters} />;
  const prompt = seat && !game.result && !game.quick && (
    <NotifyPrompt session={session} openPanel={() => setPanel("notifications")} />
  );
  function openChat(): void {
    if (stage) leaveExplorer();
    setDrawer("chat");
    document.querySelector("[role=log]")?.scrollIntoView({ block: "nearest" });
  }
  const playedAt = timeOfMove(game, node.ply);
  const newest = unread.messages.at(-1);
  // The explorer shows these too, since a move may fail or a message come while it is open.
  const news = (
    <>
      {alerts.map((text) => (
        <Alert key={text} text={text} passive />
      ))}
      <Alert text={action.error} />
      <UnsentNotice sending={sending} action={action} />
      <UnsentMessage draft={draft} />
      {newest && (
        <button type="button" class="bubble" onClick={openChat}>
          <b>
            <bdi>{nameOf(say, game, newest.by)}</bdi>
          </b>{" "}
          <bdi>{newest.text}</bdi>
        </button>
      )}
      {(unsent.length > 0 || action.busy) && (
        <div class="on-its-way" aria-hidden="true">
          {say("site.sending")}
        </div>
      )}
    </>
  );
  const table = (
    <div class={unsent.length > 0 ? "table game sending" : "table game"}>
      <Lead
        session={session}
        action={action}
        invite={invite}
        instead={unsent.length > 0 ? say("site.sending") : node !== latest && !game.result && say("gamePage.earlier")}
        prompt={game.ply <= 1 && prompt}
      >
        {threats.length > 0 && <p class="threat">{threats.join(" ")}</p>}
        {news}
        {lacksVoters && callToVote}
      </Lead>
      <BoardArea
        board={board}
        view={{
          node,
          orientation,
          onMove,
          confirm: confirms,
          warns,
          hint,
          ...premove.view,
          ...(node === latest && voting),
        }}
        isSteady={!!(seat ?? game.crowd) && game.status === "playing"}
        maySettle={myTurn && unsent.length === 0 && !game.quick}
        above={bar(opponent(orientation))}
        below={
          <>
            {bar(orientation)}
            {me?.byKey && !(game.quick && !game.result) && (
              <NextGame game={game} color={me.color} isMoving={sending.isBusy} />
            )}
          </>
        }
      >
        <Stepper cursor={cursor} steps={["previous", "next"]} />
        {me && !game.result && (
          <Tool icon="explore" label={say("gamePage.explore")} onClick={() => setExplorer({ stage: "loading" })} />
        )}
        {seat && game.rules.chat && !hasChatColumn && (
          <Tool icon="chat" label={say("gamePage.chat")} open={drawer === "chat"} onClick={toggle("chat")}>
            {newest && (
              <span class="badge" role="img" aria-label={say("gamePage.unread", { count: unread.messages.length })}>
                {unread.messages.length}
              </span>
            )}
          </Tool>
        )}
        {(me || game.crowd) && !game.result && (
          <Tool icon="type" label={say("gamePage.type")} open={drawer === "type"} onClick={toggle("type")} />
        )}
        <Tool icon="rules" label={say("site.rules")} onClick={() => setPanel("rules")} />
        <Tool icon="more" label={say("gamePage.more")} onClick={() => setPanel("menu")} />
      </BoardArea>
      <div class="side">
        {premove.isSet && <Button label={say("gamePage.cancelPremove")} onClick={premove.cancel} />}
        {node !== latest && <Button label={say("gamePage.toLatest")} onClick={() => cursor.go(latest)} />}
        {drawer === "chat" && seat && !hasChatColumn && (
          <Drawer key="chat">
            <Chat session={session} draft={draft} unread={unread} />
          </Drawer>
        )}
        {drawer === "type" && !game.result && (
          <Drawer key="type">
            <TypeMove board={board} node={node} />
            {!canMove && !voting.onMove && <small>{say("gamePage.typeLater")}</small>}
          </Drawer>
        )}
        {draft.message && myTurn && !showsChat && <small>{say("gamePage.withMove", { text: draft.message })}</small>}
        {game.crowd && <Vote session={session} action={action} orientation={orientation} onView={setVoting} />}
        {!lacksVoters && callToVote}
        {game.tournament && <TournamentOfGame session={session} />}
        <WhoseSeat session={session} />
        {game.ply > 1 && prompt}
        <Note session={session} />
        <div class={`score ${cursor.root.position.turn}-first`}>
          <MoveList cursor={cursor} />
        </div>
        {playedAt && <small>{say("gamePage.playedAt", { move: node.text, time: localTime(playedAt) })}</small>}
        {!game.result && !!seat?.conditionals.length && (
          <small>{say("gamePage.conditionals", { count: seat.conditionals.length })}</small>
        )}
        {game.odds && (
          <small>{say("join.odds", { name: nameOf(say, game, game.odds.by), count: game.odds.pieces })}</small>
        )}
        <ClockNotes game={game} />
        <Score session={session} />
        <SeatChannels session={session} />
        {seat && hasChatColumn && <Chat session={session} draft={draft} unread={unread} />}
      </div>
      {panel && (me || panel === "menu" || panel === "share" || panel === "rules" || panel === "report") && (
        <Dialog key={panel} title={say(PANEL_TITLES[panel])} onClose={closePanel}>
          <LazyPanel
            panel={panel}
            session={session}
            action={action}
            open={setPanel}
            close={closePanel}
            ply={node.ply}
            orientation={orientation}
            flip={() => setFlipped(!flipped)}
          />
        </Dialog>
      )}
    </div>
  );
  return (
    <>
      {me && stage && (
        <Explore
          session={session}
          me={me}
          board={board}
          orientation={orientation}
          ply={node.ply}
          canPlay={myTurn && unsent.length === 0}
          onShown={() => setExplorer({ stage: "shown" })}
          onLeave={leaveExplorer}
        >
          {news}
        </Explore>
      )}
      {!(me && stage === "shown") && table}
      {me && seat && !stage && <UnsavedLines session={session} me={me} />}
      <Attention session={session} />
      <WhoDialog />
    </>
  );
}
