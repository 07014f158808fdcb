import type { Color, Position } from "../engine/index.ts";
import { formatStack } from "../engine/stack.ts";

/** The board in plain text, for a mail client that shows no picture. */
export function toDiagram({ cells }: Position, orientation: Color): string {
  const files = orientation === "white" ? [0, 1, 2, 3, 4, 5, 6, 7] : [7, 6, 5, 4, 3, 2, 1, 0];
  const row = (label: string, entries: string[]): string =>
    `${label}  ${entries.map((entry) => entry.padEnd(4)).join("")}`.trimEnd();
  const stacksOn = (rank: number): string[] => files.map((file) => formatStack(cells[rank * 8 + file]!) || ".");
  const ranks = files.toReversed().map((rank) => row(String(rank + 1), stacksOn(rank)));
  const letters = files.map((file) => "abcdefgh".charAt(file));
  return [...ranks, row(" ", letters)].join("\n");
}
