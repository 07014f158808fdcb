import type { MoveReview } from "../../computer/index.ts";
import { formatCell, formatMove, isExit, opponent, type Position, play } from "../../engine/index.ts";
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
    case "missesCapture":
      return say(`faults.${fault.kind}`, { cell: formatCell(fault.cell), count: fault.pieces });
    case "losesGround": {
      const [move, reply] = line;
      if (reply === undefined) return say("faults.allowsDraw");
      return say("faults.losesGround", { side, move: formatMove(play(position, move!), reply) });
    }
  }
}
