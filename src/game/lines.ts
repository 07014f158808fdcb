// A tree of moves, kept as the lines that lead to its leaves. The server and the page change it by the same rules.
import { MAX_EXPLORED_LINES, MAX_EXPLORED_PLIES } from "./limits.ts";

export type Line = string[];

/** `add` adds a line. `remove` deletes a line's last move, with all that follows it. */
export const LINE_CHANGES = ["add", "remove"] as const;

export interface LineChange {
  /** Chosen by the sender, so that a change which arrives twice is made once. */
  id: string;
  type: (typeof LINE_CHANGES)[number];
  line: Line;
}

export const beginsWith = (line: readonly string[], start: readonly string[]): boolean =>
  start.every((move, index) => move === line[index]);

/** The lines that followed the moves `from`, as they follow the moves `to`. Those that the game has left are dropped. */
export function rebase(lines: readonly Line[], from: readonly string[], to: readonly string[]): Line[] {
  return lines
    .map((line) => [...from, ...line])
    .filter((whole) => whole.length > to.length && beginsWith(whole, to))
    .map((whole) => whole.slice(to.length));
}

/** A line that goes further takes the place of the one it continues, and a branch stands by its nearest relatives. */
export function withLine(lines: readonly Line[], added: Line): Line[] {
  if (added.length === 0 || lines.some((line) => beginsWith(line, added))) return [...lines];
  const continued = lines.findIndex((line) => beginsWith(added, line));
  if (continued >= 0) return lines.map((line, index) => (index === continued ? added : line));
  const shared = lines.map((line) => line.findIndex((move, index) => move !== added[index]));
  const place = shared.lastIndexOf(Math.max(...shared)) + 1;
  return [...lines.slice(0, place), added, ...lines.slice(place)];
}

function withoutMove(lines: readonly Line[], removed: Line): Line[] {
  const first = lines.findIndex((line) => beginsWith(line, removed));
  const others = lines.filter((line) => !beginsWith(line, removed));
  const stem = removed.slice(0, -1);
  if (first < 0 || stem.length === 0 || others.some((line) => beginsWith(line, stem))) return others;
  return [...others.slice(0, first), stem, ...others.slice(first)];
}

/** The lines after a change; undefined if there is no room for it. */
export function changed(lines: readonly Line[], { type, line }: Omit<LineChange, "id">): Line[] | undefined {
  if (type === "remove") return withoutMove(lines, line);
  const next = withLine(lines, line);
  return line.length <= MAX_EXPLORED_PLIES && next.length <= MAX_EXPLORED_LINES ? next : undefined;
}
