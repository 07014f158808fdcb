import { GounkiError } from "../errors.ts";
import { isBoardspace, parseBoardspace } from "./boardspace.ts";
import { MAX_RECORD_GAMES, plainLines, readGames } from "./read.ts";
import { flattenTables } from "./tables.ts";
import type { GameRecord } from "./tree.ts";
import { MARKUP, unquote } from "./wrappers.ts";

/**
 * Reads every game of a text in Portable Gounki Notation, in a table or in Boardspace.net's SGF,
 * or throws an error that names the line.
 */
export function parseRecords(input: string): GameRecord[] {
  const text = unquote(plainLines(input));
  return isBoardspace(text) ? parseBoardspace(text.replaceAll("[/quote]", "")) : readGames(flattenTables(text), MARKUP);
}

const TAG_LINE = /^[\s>]*\[\w+\s+["“”]/;
const FIRST_MOVE_LINE = /^[\s>]*1\s*\.\s*[a-h]\d/i;
const ENDS_GAME = /^\s*$|(\s|^)(\*|1-0|0-1|1\/2-1\/2)\s*$/;

/** The lines on which games begin, as far as that can be seen without reading them. */
function firstLines(lines: string[]): number[] {
  const firsts = [0];
  let hasMoves = false;
  for (const [index, line] of lines.entries()) {
    const isTag = TAG_LINE.test(line);
    if (hasMoves && (isTag || (FIRST_MOVE_LINE.test(line) && ENDS_GAME.test(lines[index - 1]!)))) firsts.push(index);
    if (line.trim()) hasMoves = !isTag;
  }
  return firsts;
}

/** Cuts a text of any length into its games, without reading them. */
export function splitRecords(text: string): string[] {
  const lines = text.split(/\r\n?|\n/);
  return firstLines(lines).map((from, index, firsts) => lines.slice(from, firsts[index + 1]).join("\n"));
}

/** The games of a text that can be read, and why each of the others cannot. Games are numbered from 1. */
export interface Salvage {
  records: GameRecord[];
  refused: { number: number; error: GounkiError }[];
}

/** Like `parseRecords`, but it throws only if no game can be read, or the text passes a limit. */
export function salvageRecords(input: string): Salvage {
  try {
    return { records: parseRecords(input), refused: [] };
  } catch (first) {
    if (!(first instanceof GounkiError) || !first.place) throw first;
    const lines = plainLines(input).split("\n");
    const firsts = firstLines(lines);
    if (firsts.length > MAX_RECORD_GAMES) throw new GounkiError("too_many_games", { count: MAX_RECORD_GAMES });
    const { records, refused }: Salvage = { records: [], refused: [] };
    for (const [index, from] of firsts.entries()) {
      try {
        records.push(...parseRecords(lines.slice(from, firsts[index + 1]).join("\n")));
      } catch (error) {
        if (!(error instanceof GounkiError)) throw error;
        const { code, facts, place } = error;
        const inText = place && new GounkiError(code, facts, { ...place, line: from + place.line });
        if (inText) refused.push({ number: records.length + refused.length + 1, error: inText });
      }
    }
    // If every part reads well alone, the cuts were wrong.
    if (records.length === 0 || refused.length === 0) throw first;
    return { records, refused };
  }
}
