import type { JSX } from "preact";
import { useState } from "preact/hooks";
import {
  type Cell,
  COLORS,
  type Color,
  formatPosition,
  type Position,
  parsePosition,
  parseStart,
  rootNode,
  START,
} from "../../engine/index.ts";
import { MAX_HEIGHT, makeStack, type Stack } from "../../engine/stack.ts";
import { describeStack } from "../../text/game.ts";
import { say } from "../data/language.ts";
import { Alert, useAction } from "../ui/action.tsx";
import { BoardArea, useBoard } from "../ui/board.tsx";
import { Button, Field } from "../ui/controls.tsx";
import { StackIcon } from "../ui/drawing.tsx";

const STACKS: Stack[] = COLORS.flatMap((color) =>
  Array.from({ length: MAX_HEIGHT }, (_, below) =>
    Array.from({ length: below + 2 }, (_, squares) => makeStack(color, below + 1 - squares, squares)),
  ).flat(),
);

interface Props {
  initial: Position;
  replacesMoves: boolean;
  onDone: (position: string) => void;
}

export function Editor({ initial, replacesMoves, onDone }: Props): JSX.Element {
  const board = useBoard();
  const action = useAction();
  const [position, setPosition] = useState(initial);
  const [brush, setBrush] = useState(STACKS[0]!);
  const onTap = (cell: Cell): void =>
    setPosition({ ...position, cells: position.cells.with(cell, position.cells[cell] === brush ? 0 : brush) });
  return (
    <>
      <p>{say("analysis.editHow")}</p>
      <div class="palette">
        {STACKS.map((stack) => (
          <button
            key={stack}
            type="button"
            aria-label={describeStack(say, stack)}
            aria-pressed={stack === brush}
            onClick={() => setBrush(stack)}
          >
            <StackIcon stack={stack} />
          </button>
        ))}
      </div>
      <BoardArea board={board} view={{ node: rootNode(position), orientation: "white", onTap }}>
        <Button
          label={say("analysis.clear")}
          onClick={() => setPosition({ ...position, cells: position.cells.map(() => 0) })}
        />
        <Button label={say("analysis.reset")} onClick={() => setPosition(parsePosition(START))} />
      </BoardArea>
      <div class="row">
        <Field label={say("analysis.turn")}>
          <select
            value={position.turn}
            onChange={(event) => setPosition({ ...position, turn: event.currentTarget.value as Color })}
          >
            {COLORS.map((color) => (
              <option key={color} value={color}>
                {say(`toMove.${color}`)}
              </option>
            ))}
          </select>
        </Field>
        <Button
          label={say("analysis.use")}
          primary
          onClick={() => action.run(() => onDone(formatPosition(parseStart(formatPosition(position)))))}
        />
      </div>
      {replacesMoves && <small>{say("analysis.replaces")}</small>}
      <Alert text={action.error} />
    </>
  );
}
