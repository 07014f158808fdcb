import { isBoardspace, parseBoardspace } from "./boardspace.ts";
import { plainLines, readGames } from "./read.ts";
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
