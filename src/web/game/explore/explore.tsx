import { type ComponentChildren, Fragment, type JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { COLORS, type Color, formatMove, type Move } from "../../../engine/index.ts";
import { movesTo } from "../../../engine/record/tree.ts";
import { winBy } from "../../../engine/rules.ts";
import { makeStack } from "../../../engine/stack.ts";
import { MAX_EXPLORED_LINES, MAX_EXPLORED_PLIES } from "../../../game/limits.ts";
import { beginsWith, type Line, rebase, withLine } from "../../../game/lines.ts";
import { turnKey } from "../../../game/match.ts";
import { describeResult, headlineOf } from "../../../text/game.ts";
import type { Board } from "../../board/board.ts";
import { pathTo } from "../../board/cursor.ts";
import { say } from "../../data/language.ts";
import type { HeldSeat, Session } from "../../data/session.ts";
import { Alert, useAction } from "../../ui/action.tsx";
import { BoardArea, Stepper, TypeMove } from "../../ui/board.tsx";
import { Button, Sign, Tool } from "../../ui/controls.tsx";
import { StackIcon } from "../../ui/drawing.tsx";
import { useStore } from "../../ui/store.ts";
import { TimeLeft } from "../clock.tsx";
import { Drawer } from "../drawer.tsx";
import { Lead } from "../lead.tsx";
import { Note } from "../note.tsx";
import { Deleting } from "./deleting.tsx";
import { useNotebook, useShownLine } from "./hooks.ts";
import { editConditionals, LineList, repliesIn } from "./lines.tsx";

/** A move to enter in the game. It is `unseen` if the board showed a later one, and must then be confirmed. */
export interface Chosen {
  move: Move;
  unseen: boolean;
}

interface Props {
  session: Session;
  me: HeldSeat;
  /** The game's own, which it borrows. */
  board: Board;
  orientation: Color;
  /** Where in the game it opens. */
  ply: number;
  /** Whether a move of the real game can be played now. */
  canPlay: boolean;
  /** The game stays in view until this is called. */
  onShown: () => void;
  onLeave: (chosen?: Chosen) => void;
  /** The page's alerts. */
  children: ComponentChildren;
}

/** The game page while the player moves both sides. The computer has no part in it. */
export function Explore(props: Props): JSX.Element {
  const { session, me, board, orientation, onLeave } = props;
  const { game, seat } = session;
  const action = useAction(turnKey(game));
  const offerAction = useAction(game.version);
  const notebook = useNotebook(session, me);
  const { failed, full } = useStore(notebook.trouble);
  const { cursor, show } = useShownLine(game, props.ply);
  const [typing, setTyping] = useState(false);
  const [firstTurn] = useState(turnKey(game));
  useLayoutEffect(props.onShown, []);

  const { node } = cursor;
  const path = pathTo(node);
  const conditionals = game.result ? [] : (seat?.conditionals ?? []);
  const lines = conditionals.reduce(withLine, notebook.lines);
  const [shown] = rebase([path], [], game.moves);
  const [followed = []] = rebase([pathTo(cursor.latest)], [], game.moves);
  const ending = node.move !== undefined && winBy(node.move, node.position);
  const isAstray = !beginsWith(path, game.moves);
  const replies = shown && game.status === "playing" ? repliesIn(shown, game, me.color) : undefined;
  const canArm = replies && !conditionals.some((line) => beginsWith(line, replies));

  const showLine = (line: Line, depth = line.length): void => show([...game.moves, ...line], game.ply + depth);

  function play(move: Move): void {
    const next = [...path, formatMove(node.position, move)];
    const [line] = rebase([next], [], game.moves);
    if (line) {
      notebook.change("add", line);
      showLine(lines.find((known) => beginsWith(known, line)) ?? line, line.length);
    } else show(beginsWith(game.moves, next) ? game.moves : next, next.length);
  }

  async function cancel(line: Line): Promise<void> {
    // It may have been set through the API, and be among the explored lines only by being conditional.
    notebook.change("add", line);
    await editConditionals(session, { remove: [line] });
  }

  const state = headlineOf(say, game, me.color);
  const lastMove = turnKey(game) !== firstTurn && game.moves.at(-1);
  const title = say("explore.title", {
    state: ending ? describeResult(say, ending) : say(`toMove.${node.position.turn}`),
  });
  return (
    <div class="table game exploring">
      <Lead session={session} action={offerAction} invite={undefined} instead={title} prompt={false}>
        {props.children}
        <Alert text={offerAction.error} />
        <Alert text={failed && say("explore.failed")} passive />
      </Lead>
      <BoardArea
        board={board}
        view={{ node, orientation, warns: session.game.rules.warnings, onMove: ending ? undefined : play }}
        above={
          <p class={lastMove ? "player in-game urgent" : "player in-game"} role="status">
            <span class="name">
              {lastMove ? say("explore.movedOn", { move: lastMove, state }) : say("explore.inGame", { state })}
            </span>
            {game.quick && (
              <span class="both-clocks">
                {COLORS.map((color) => (
                  <Fragment key={color}>
                    <StackIcon stack={makeStack(color, 1, 0)} />
                    <TimeLeft game={game} color={color} />
                  </Fragment>
                ))}
              </span>
            )}
          </p>
        }
        isSteady={game.status === "playing"}
        below={
          <div class="line-actions">
            {isAstray && <small role="status">{say("explore.astray")}</small>}
            {!isAstray && !shown && <small>{say("explore.how")}</small>}
            {shown && props.canPlay && (
              <Button
                label={say("explore.play")}
                onClick={() => onLeave({ move: movesTo(node)[game.ply]!.move, unseen: shown.length > 1 })}
              />
            )}
            {shown && game.status === "playing" && (
              <Button
                label={say("conditional.make")}
                disabled={!canArm}
                onClick={() =>
                  action.run(() =>
                    editConditionals(session, { add: replies && [replies] }).then(() => notebook.flush()),
                  )
                }
              />
            )}
          </div>
        }
      >
        <Sign
          icon="undo"
          label={say("explore.present")}
          aria-disabled={!isAstray && !shown}
          onClick={() => showLine(followed, 0)}
        />
        <Stepper cursor={cursor} steps={["previous", "next"]} />
        <Tool icon="type" label={say("gamePage.type")} open={typing} onClick={() => setTyping(!typing)} />
        <Button label={say("explore.leave")} primary onClick={() => onLeave()} />
      </BoardArea>
      <div class="side">
        <Alert text={action.error} />
        <Alert text={full && say("explore.full", { lines: MAX_EXPLORED_LINES, plies: MAX_EXPLORED_PLIES })} />
        {typing && (
          <Drawer>
            <TypeMove board={board} node={node} />
          </Drawer>
        )}
        {lines.length > 0 && (
          <>
            <LineList
              game={game}
              lines={lines}
              conditionals={conditionals}
              current={shown && lines.find((line) => beginsWith(line, followed))}
              depth={node.ply - game.ply}
              onShow={showLine}
              onCancel={(line) => action.run(() => cancel(line))}
            />
            {!failed && <small>{say(notebook.isSaved ? "explore.saved" : "explore.saving")}</small>}
          </>
        )}
        {(replies || conditionals.length > 0) && (
          <small>
            {say("conditional.how")} {game.turn === me.color && say("conditional.ownTurn")}
          </small>
        )}
        <Note session={session} />
        <Deleting
          key={turnKey(game)}
          session={session}
          notebook={notebook}
          action={action}
          shown={shown && lines.some((line) => beginsWith(line, shown)) ? shown : undefined}
          onShow={showLine}
        />
      </div>
    </div>
  );
}
