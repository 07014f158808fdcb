// What an annotator adds to a move: marks such as `!?`, and the drawings that a comment carries.

import { type Cell, formatCell, parseCell } from "../cells.ts";

/** These are indexed by `$n` number, as in chess. */
const GLYPHS: Readonly<Record<number, string>> = {
  1: "!",
  2: "?",
  3: "!!",
  4: "??",
  5: "!?",
  6: "?!",
  7: "□",
  10: "=",
  13: "∞",
  14: "⩲",
  15: "⩱",
  16: "±",
  17: "∓",
  18: "+−",
  19: "−+",
  22: "⨀",
  36: "↑",
  40: "→",
  132: "⇆",
  140: "∆",
  146: "N",
};

/** The sign of a mark, such as `!?` for 5; `$n` for one that has none. */
export const glyphOf = (mark: number): string => GLYPHS[mark] ?? `$${mark}`;

const MARKS = new Map(Object.entries(GLYPHS).map(([mark, glyph]) => [glyph, Number(mark)]));

/** The mark that `glyphOf` writes as `glyph`. */
export const markOf = (glyph: string): number | undefined => MARKS.get(glyph);

/** Whether a mark judges the move (`!` to `?!`), rather than the position. */
export const isMoveMark = (mark: number): boolean => mark >= 1 && mark <= 6;

/** Whether a mark is `?`, `??` or `?!`. */
export const isBadMark = (mark: number): boolean => mark === 2 || mark === 4 || mark === 6;

/** Green, red, yellow or blue. */
export type Ink = "G" | "R" | "Y" | "B";

/** An arrow of `[%cal Gb2b3]`. */
export interface Arrow {
  readonly color: Ink;
  readonly from: Cell;
  readonly to: Cell;
}

/** A cell of `[%csl Ra6]`. */
export interface MarkedCell {
  readonly color: Ink;
  readonly cell: Cell;
}

/** A comment, taken apart. */
export interface Annotation {
  /** What a reader sees. */
  readonly text: string;
  readonly arrows: readonly Arrow[];
  readonly cells: readonly MarkedCell[];
  /** Other commands, whole, such as `[%clk 0:10:00]`. */
  readonly commands: readonly string[];
}

/** Leaves one space between words. Line breaks and no-break spaces are the author's, and stay. */
export const tidy = (text: string): string =>
  text
    .replace(/[ \t]+/g, " ")
    .replace(/ ?\n ?/g, "\n")
    .trim();

/** In a record a line may be wrapped anywhere, so only a blank line is a break that the author meant. */
export const unwrap = (text: string): string =>
  text.replace(/[ \t\n]+/g, (gap) => (gap.split("\n").length > 2 ? "\n\n" : " "));

/** Separates a comment's words from its `[%…]` commands. A drawing that cannot be read stays among the commands. */
export function parseComment(comment = ""): Annotation {
  const arrows: Arrow[] = [];
  const cells: MarkedCell[] = [];
  const commands: string[] = [];
  const words = comment.replace(/\[%([^[\]]*)\]/g, (command, inside: string) => {
    const [name, ...items] = inside.toLowerCase().match(/[^\s,]+/g) ?? [];
    if (name !== "cal" && name !== "csl") commands.push(command);
    else {
      for (const item of items) {
        const [, letter, first, second] = /^([gryb])([a-h][1-8])([a-h][1-8])?$/.exec(item) ?? [];
        if (!letter) {
          commands.push(`[%${name} ${item}]`);
          continue;
        }
        const color = letter.toUpperCase() as Ink;
        const from = parseCell(first!)!;
        if (second && second !== first) arrows.push({ color, from, to: parseCell(second)! });
        else cells.push({ color, cell: from });
      }
    }
    return " ";
  });
  return { text: tidy(words), arrows, cells, commands };
}

/** Puts together what `parseComment` took apart; empty if there is nothing to say. */
export function formatComment({ text, arrows, cells, commands }: Annotation): string {
  const marked = cells.map(({ color, cell }) => color + formatCell(cell)).join();
  const drawn = arrows.map(({ color, from, to }) => color + formatCell(from) + formatCell(to)).join();
  return [text.trim(), marked && `[%csl ${marked}]`, drawn && `[%cal ${drawn}]`, ...commands].filter(Boolean).join(" ");
}
