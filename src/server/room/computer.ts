// The site's own computer, which plays one seat of a game as a task of its room.

import { type Color, formatMove, opponent, replay } from "../../engine/index.ts";
import { decide, nextTick } from "../../game/commands.ts";
import { SECOND } from "../../game/limits.ts";
import { computerOwes, type Match } from "../../game/match.ts";
import type { TaskKind } from "../objects/store.ts";
import type { RoomState, RoomStore, RoomTask } from "./state.ts";
import { applyStep, type SeatCommand, withRandomValues } from "./steps.ts";

/** It answers an offer before it moves. It agrees to all but a draw. */
async function chooseCommand(match: Match, color: Color): Promise<SeatCommand> {
  const { offer, start, moves, takebacks, seats } = match;
  if (offer?.by === opponent(color))
    return { type: "answer", offer: offer.id, answer: offer.kind === "draw" ? "decline" : "accept" };
  // Its tables take time to build, which a site with no such game need not spend.
  const { chooseMove } = await import("../../computer/levels.ts");
  const history = replay(start, moves).map(({ position }) => position);
  const position = history.pop()!;
  const move = formatMove(position, chooseMove(position, seats[color]!.computer!, history));
  return { type: "move", move, ply: moves.length, takebacks };
}

export const computerTask = (store: RoomStore): TaskKind<RoomState, RoomTask, { kind: "computer" }> => ({
  limit: 2,
  needsOpenSite: true,
  async run() {
    const { match } = store.requireState();
    const color = computerOwes(match);
    if (!color) return;
    const command = await chooseCommand(match, color);
    return {
      edit(tx) {
        const now = Date.now();
        // A game that has changed meanwhile, or whose time has yet to be judged, is looked at afresh.
        const isCurrent = tx.state.match.version === match.version && now < nextTick(tx.state.match);
        if (isCurrent) applyStep(tx, decide(tx.state.match, color, withRandomValues(command), now));
        else tx.outbox.add({ kind: "computer" }, { delay: now < nextTick(tx.state.match) ? 0 : 5 * SECOND });
      },
    };
  },
});
