// What a board shows when its attributes give only an address: one of the site's puzzles, or a record in a file.

import { describePuzzle } from "../../text/game.ts";
import type { Say } from "../../text/say.ts";
import { attributesOf, DAILY, indexOf, loadPuzzle } from "../data/puzzles.ts";
import { readRecordFile } from "../data/record-file.ts";
import { SCRIPT_ADDRESS } from "./files.ts";
import type { Attributes } from "./settings.ts";

/** The attributes that an address stands for, and what a puzzle asks. */
export interface Fetched {
  attributes: Partial<Attributes>;
  task?: (say: Say) => string;
}

export async function fetchSubject({ puzzle, src }: Attributes): Promise<Fetched> {
  if (!puzzle) {
    const response = await fetch(src);
    const moves = response.ok && (await readRecordFile(response)).trim();
    if (!moves) throw new TypeError(`${src} has no record.`);
    return { attributes: { moves } };
  }
  const link = URL.canParse(puzzle) ? new URL(puzzle) : undefined;
  const name = link ? (/n=(\w+)/.exec(link.hash)?.[1] ?? DAILY) : puzzle;
  const found = await loadPuzzle(indexOf(name), link?.origin ?? SCRIPT_ADDRESS);
  return { attributes: attributesOf(found), task: (say) => describePuzzle(say, found) };
}
