// A crowd's vote as the page and the widget show it.

import { type Color, parseCell } from "../../engine/index.ts";
import { SECOND } from "../../game/limits.ts";
import type { Votes } from "../../game/match.ts";
import type { CrowdView } from "../../game/view.ts";
import { drawAnnotation } from "../../picture/overlay.ts";
import type { Shape } from "../../picture/shapes.ts";
import type { Say } from "../../text/say.ts";
import { describeDuration } from "../../text/terms.ts";

const MOVES_SHOWN = 3;

/** The leading moves, and the reader's own if it is not among them. */
export const leadersOf = ({ votes }: CrowdView, own?: string): Votes[] =>
  votes.filter(({ move }, index) => index < MOVES_SHOWN || move === own);

/** An arrow for each of those moves, green for the leader. A move straight off the board marks its cell. */
export function drawTally(crowd: CrowdView, own: string | undefined, orientation: Color): Shape[] {
  const drawn = leadersOf(crowd, own).map(({ move }, index) => {
    const cells = move.match(/[a-h][1-8]/g)!.map((name) => parseCell(name)!);
    const [from, to, color] = [cells[0]!, cells.at(-1)!, index === 0 ? ("G" as const) : ("B" as const)];
    const annotation =
      from === to ? { cells: [{ color, cell: from }], arrows: [] } : { cells: [], arrows: [{ color, from, to }] };
    return drawAnnotation(annotation, orientation);
  });
  return drawn.reverse().flat();
}

/** "12 votes · 3 hr 5 min left". */
export function describeVote(say: Say, { votes, seconds, closesAt }: CrowdView, now: number): string {
  const count = votes.reduce((sum, one) => sum + one.count, 0);
  const end = closesAt
    ? say("myGames.timeLeft", { time: describeDuration(say, (Date.parse(closesAt) - now) / SECOND) })
    : seconds
      ? say("crowd.lasts", { time: describeDuration(say, seconds) })
      : say("crowd.byHand");
  return `${say("crowd.votes", { count })} · ${end}`;
}
