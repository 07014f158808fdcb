// The explored lines as a list, and which of them are conditional.

import type { JSX } from "preact";
import type { Game } from "../../../api/index.ts";
import type { Color } from "../../../engine/index.ts";
import { moveNumber, opponent } from "../../../engine/index.ts";
import { MAX_LINE_PLIES } from "../../../game/limits.ts";
import type { Line } from "../../../game/lines.ts";
import { beginsWith } from "../../../game/lines.ts";
import { api } from "../../data/api.ts";
import { PageError } from "../../data/errors.ts";
import { say } from "../../data/language.ts";
import type { Session } from "../../data/session.ts";

/** The part of a line that can be conditional: up to the player's last reply, if it has one. */
export function repliesIn(line: Line, { turn }: Game, color: Color): Line | undefined {
  const endsWithOwnMove = (line.length % 2 === 1) === (turn === color);
  const part = endsWithOwnMove ? line : line.slice(0, -1);
  return part.length >= 2 ? part : undefined;
}

export async function editConditionals(
  { game, changeSeat }: Session,
  edit: { add?: Line[]; remove?: Line[] },
): Promise<void> {
  if (edit.add?.some((line) => line.length > MAX_LINE_PLIES)) {
    throw new PageError("conditional.tooLong", { plies: MAX_LINE_PLIES });
  }
  const body = { ...edit, ply: game.ply, takebacks: game.takebacks };
  await changeSeat((asSeat) => api("PATCH /api/games/{id}/conditionals", { ...asSeat, body }));
}

interface Props {
  game: Game;
  lines: Line[];
  conditionals: Line[];
  /** The line that the arrows follow, and how many of its moves are on the board. */
  current: Line | undefined;
  depth: number;
  onShow: (line: Line, depth: number) => void;
  onCancel: (conditional: Line) => void;
}

function numberOf(game: Game, index: number): string {
  const turn = index % 2 === 0 ? opponent(game.turn) : game.turn;
  return index === 0 || turn === "black" ? `${moveNumber({ ply: game.ply + index + 1, position: { turn } })} ` : "";
}

/** One row for each line. What a row shares with the one above is faint, so that the branches stand out. */
export function LineList({ game, lines, conditionals, current, depth, onShow, onCancel }: Props): JSX.Element {
  function row(line: Line, above: Line = []): JSX.Element {
    const conditional = conditionals.find((armed) => beginsWith(line, armed));
    function move(text: string, index: number): JSX.Element {
      const way = line.slice(0, index + 1);
      const isArmed = conditionals.some((armed) => beginsWith(armed, way));
      return (
        <button
          key={index}
          type="button"
          class={isArmed ? "armed" : beginsWith(above, way) ? "shared" : undefined}
          aria-current={(line === current && index + 1 === depth) || undefined}
          // A line is one stop for the Tab key. The arrows do the rest.
          tabIndex={index === line.length - 1 ? 0 : -1}
          onClick={() => onShow(line, index + 1)}
        >
          {numberOf(game, index) + text}
        </button>
      );
    }
    return (
      <li key={line.join()}>
        <div class="moves">{line.map(move)}</div>
        {conditional && (
          <div class="conditional">
            {say("conditional.armed")}
            <button
              type="button"
              class="plain"
              aria-label={say("conditional.cancelLine", { line: conditional.join(" ") })}
              onClick={() => onCancel(conditional)}
            >
              {say("conditional.cancel")}
            </button>
          </div>
        )}
      </li>
    );
  }
  return (
    <ul class="lines" aria-label={say("explore.lines")}>
      {lines.map((line, index) => row(line, lines[index - 1]))}
    </ul>
  );
}
