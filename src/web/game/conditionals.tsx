import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { parsePosition, rootNode } from "../../engine/index.ts";
import { canContinue } from "../../engine/record/tree.ts";
import { MAX_LINE_PLIES, MAX_LINES } from "../../game/limits.ts";
import { CONDITIONALS } from "../../text/panels.ts";
import { SITE } from "../../text/site.ts";
import { Cursor, pathTo } from "../board/cursor.ts";
import { api } from "../client/api.ts";
import { say } from "../client/language.ts";
import { Alert, useAction } from "../ui/action.tsx";
import { BoardArea, Stepper, TypeMove, useBoard } from "../ui/board.tsx";
import { Button } from "../ui/controls.tsx";
import { useCursor } from "../ui/cursor.ts";
import type { Session } from "./session.ts";

function Editor({ session: { game, me, seat, changeSeat } }: { session: Session }): JSX.Element {
  const action = useAction();
  const board = useBoard();
  const cursor = useCursor(() => new Cursor(rootNode(parsePosition(game.position))));
  const { node } = cursor;
  const list = useRef<HTMLUListElement>(null);
  const color = me!.color;
  const lines = seat?.conditionals ?? [];
  const line = pathTo(node);
  const store = (next: string[][]): Promise<unknown> =>
    changeSeat((asSeat) =>
      api("PUT /api/games/{id}/conditionals", {
        ...asSeat,
        body: { lines: next, ply: game.ply, takebacks: game.takebacks },
      }),
    );
  async function saveLine(): Promise<void> {
    await store([...lines, line]);
    cursor.go(cursor.root);
    requestAnimationFrame(() => list.current?.scrollIntoView({ block: "nearest" }));
  }
  const open = canContinue(node) && node.ply < MAX_LINE_PLIES;
  return (
    <>
      <p>
        {say(CONDITIONALS.how)} {game.turn === color && say(CONDITIONALS.ownTurn)}
      </p>
      <BoardArea
        board={board}
        view={{ node, orientation: color, onMove: open ? (move) => cursor.play(move) : undefined }}
      >
        <Stepper cursor={cursor} />
      </BoardArea>
      <div class="row spread">
        <span>{line.join(" ")}</span>
        <Button
          label={CONDITIONALS.save}
          primary
          disabled={node.ply < 2 || node.position.turn === color}
          onClick={() => action.run(saveLine)}
        />
      </div>
      <Alert text={action.error} />
      {lines.length > 0 && (
        <ul ref={list} class="list" aria-label={say(CONDITIONALS.saved)}>
          {lines.map((saved) => (
            <li key={saved.join()} class="row spread">
              <button type="button" class="plain" onClick={() => cursor.playPath(saved)}>
                {saved.join(" ")}
              </button>
              <Button
                label={SITE.remove}
                onClick={() => action.run(() => store(lines.filter((other) => other !== saved)))}
              />
            </li>
          ))}
        </ul>
      )}
      {open && <TypeMove board={board} node={node} />}
      <small>{say(CONDITIONALS.limit, { lines: MAX_LINES, plies: MAX_LINE_PLIES })}</small>
    </>
  );
}

/** It starts again whenever the game moves on. */
export const Conditionals = ({ session }: { session: Session }): JSX.Element => (
  <Editor key={session.game.position} session={session} />
);
