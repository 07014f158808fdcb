// The lines that a seat has explored. They are no part of the match: a move leaves them alone, and they are
// brought up to the present position when they are next read.

import { rootNode } from "../engine/index.ts";
import { movesTo } from "../engine/record/tree.ts";
import { playLine } from "./conditionals.ts";
import { positionOf } from "./history.ts";
import { MAX_LINE_CHANGES } from "./limits.ts";
import { changed, type Line, type LineChange, rebase } from "./lines.ts";
import type { Match } from "./match.ts";
import { refuse } from "./problem.ts";

export interface Explored {
  /** The game's moves, which the lines follow. */
  after: string[];
  lines: Line[];
  /** Counts the saves that changed something. */
  revision: number;
  /** The ids of the latest changes. */
  made: string[];
}

export interface ExploredRequest {
  changes: LineChange[];
  ply: number;
  takebacks: number;
}

const REMEMBERED_CHANGES = 4 * MAX_LINE_CHANGES;

export const NOTHING_EXPLORED: Explored = { after: [], lines: [], revision: 0, made: [] };

export const upToDate = (explored: Explored, { moves }: Match): Explored => ({
  ...explored,
  after: moves,
  lines: rebase(explored.lines, explored.after, moves),
});

/**
 * Makes changes to what is stored now, so that two devices merge. They may date from an earlier ply, since the
 * opponent can move at any time. `skipped` counts the lines for which there was no room.
 */
export function changeExplored(
  stored: Explored,
  match: Match,
  { changes, ply, takebacks }: ExploredRequest,
): { explored: Explored; skipped: number } {
  if (takebacks !== match.takebacks || ply > match.moves.length) refuse("stale");
  const before = upToDate(stored, match);
  const root = rootNode(positionOf(match));
  const fresh = changes.filter(({ id }) => !stored.made.includes(id));
  let { lines } = before;
  let skipped = 0;
  for (const { type, line } of fresh) {
    const [ahead] = rebase([line], match.moves.slice(0, ply), match.moves);
    if (!ahead) continue;
    const next = changed(lines, { type, line: movesTo(playLine(root, ahead)).map(({ text }) => text) });
    if (next) lines = next;
    else skipped++;
  }
  if (JSON.stringify(lines) === JSON.stringify(before.lines)) return { explored: before, skipped };
  const made = [...stored.made, ...fresh.map(({ id }) => id)].slice(-REMEMBERED_CHANGES);
  return { explored: { ...before, lines, revision: stored.revision + 1, made }, skipped };
}
