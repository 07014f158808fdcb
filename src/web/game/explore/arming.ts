import type { Game } from "../../../api/index.ts";
import type { Color } from "../../../engine/index.ts";
import { MAX_LINE_PLIES } from "../../../game/limits.ts";
import type { Line } from "../../../game/lines.ts";
import { CONDITIONAL } from "../../../text/explore.ts";
import { api } from "../../client/api.ts";
import { say } from "../../client/language.ts";
import type { Session } from "../session.ts";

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
    throw new Error(say(CONDITIONAL.tooLong, { plies: MAX_LINE_PLIES }));
  }
  const body = { ...edit, ply: game.ply, takebacks: game.takebacks };
  await changeSeat((asSeat) => api("PATCH /api/games/{id}/conditionals", { ...asSeat, body }));
}
