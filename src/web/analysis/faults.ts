import type { MoveReview } from "../../computer/index.ts";
import { formatCell, formatMove, isExit, opponent, type Position, play } from "../../engine/index.ts";
import { stackAt } from "../../engine/position.ts";
import { heightOf, ownerOf } from "../../engine/stack.ts";
import type { Say } from "../../text/say.ts";

/** Why a move played from this position is bad; nothing if it is good. */
export function describeFault(say: Say, position: Position, { fault, line = [] }: MoveReview): string {
  const side = say(`sides.${opponent(position.turn)}`);
  switch (fault?.kind) {
    case undefined:
      return "";
    case "allowsWin":
      return say(isExit(line.at(-1)!) ? "faults.allowsExit" : "faults.allowsWin", { side, count: fault.turns });
    case "missesWin":
      return say("faults.missesWin", { count: fault.turns });
    case "losesStack":
    case "missesCapture": {
      // A cell is named only if the reader can see the stack there.
      const [seen, owner] =
        fault.kind === "losesStack" ? [play(position, line[0]!), position.turn] : [position, opponent(position.turn)];
      const stack = stackAt(seen, fault.cell);
      const facts = { cell: formatCell(fault.cell), count: fault.pieces };
      const isThere = heightOf(stack) === fault.pieces && ownerOf(stack) === owner;
      return say(isThere ? `faults.${fault.kind}` : `laterFaults.${fault.kind}`, facts);
    }
    case "losesGround": {
      const [move, reply] = line;
      if (reply === undefined) return say("faults.allowsDraw");
      return say("faults.losesGround", { side, move: formatMove(play(position, move!), reply) });
    }
  }
}
