import { matchAt } from "../notation.ts";

export type Score = "1-0" | "0-1" | "1/2-1/2" | "*";

const SCORE =
  /([([] *)?(?:(1 *[-:] *0)|(0 *[-:] *1)|((?:1 *[/⁄] *2|½|0[.,]5)(?: *[-:] *(?:1 *[/⁄] *2|½|0[.,]5)|(?!\/| *-)))|\*)/y;

/** The result at `offset` of folded text, bare or in brackets. */
export function scoreAt(folded: string, offset: number): { score: Score; length: number } | undefined {
  const [written, bracket, white, black, draw] = matchAt(SCORE, folded, offset) ?? [];
  if (!written) return undefined;
  const end = matchAt(bracket ? / *[)\]]/y : /(?!\d)/y, folded, offset + written.length);
  if (!end && written !== "*") return undefined;
  const score = white ? "1-0" : black ? "0-1" : draw ? "1/2-1/2" : "*";
  return { score, length: written.length + (end?.[0].length ?? 0) };
}

/** An ending in words. A bare "resigns" has a reason, but leaves the score open. */
export interface Verdict {
  readonly score: Score;
  readonly reason: string | undefined;
  readonly length: number;
}

const WORDS =
  /(\()?(?:(?:and |et )?(?:les? )?(?:(white|blancs?)|(black|noirs?))\s+)?(?:(resign(?:s|ed|ation)?|abandon(?:ne|nent)?)|(wins|won|gagnent)|(?:drawn?|nulle)( agreed)?)\b/y;

/** The ending at `offset` of folded text, such as "Black resigns" or "(draw)". */
export function verdictAt(folded: string, offset: number): Verdict | undefined {
  const [written, bracket, white, black, resigns, wins, agreed] = matchAt(WORDS, folded, offset) ?? [];
  // "Draw offered" ends nothing, so no other word may follow.
  const end = written && matchAt(bracket ? /\.?\)/y : /(?! *[a-z])/y, folded, offset + written.length);
  if (!end) return undefined;
  const length = written.length + end[0].length;
  if (!resigns && !wins) return { score: "1/2-1/2", reason: agreed && "agreement", length };
  if (!white && !black) return wins ? undefined : { score: "*", reason: "resignation", length };
  return { score: (wins ? white : black) ? "1-0" : "0-1", reason: resigns && "resignation", length };
}
