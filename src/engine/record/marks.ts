import { matchAt } from "../notation.ts";
import { markOf } from "./annotations.ts";

/** Other ways to write a glyph, in folded text. */
const SPELLINGS: Readonly<Record<string, string>> = {
  "‼": "!!",
  "⁇": "??",
  "⁉": "!?",
  "⁈": "?!",
  "+=": "⩲",
  "+/=": "⩲",
  "=+": "⩱",
  "=/+": "⩱",
  "+/-": "±",
  "-/+": "∓",
  "+-": "+−",
  "-+": "−+",
  "=/∞": "∞",
  "~": "∞",
  Δ: "∆",
  n: "N",
};

const SIGN = /\$\d{1,3}|[!?]+|\+\/?[-=]|[-=]\/?\+|=\/∞|n\b|[^\w\s]/y;

/** The mark at `offset` of folded text, bare or in brackets, as its `$n` number. */
export function markAt(folded: string, offset: number): { mark: number; length: number } | undefined {
  const brackets = Number(folded[offset] === "(");
  const sign = matchAt(SIGN, folded, offset + brackets)?.[0];
  if (!sign || (brackets && folded[offset + sign.length + 1] !== ")")) return undefined;
  const mark = /\d/.test(sign) ? Number(sign.slice(1)) : markOf(SPELLINGS[sign] ?? sign.slice(0, 2));
  return mark === undefined ? undefined : { mark, length: sign.length + 2 * brackets };
}
