import type { Context } from "./context.ts";
import { isAfterthought, isSignatureLine } from "./courtesies.ts";
import { lettersOf, simplify } from "./letters.ts";
import { ERASED, eraseOurWords } from "./our-words.ts";
import { attributionWithin, headingLength } from "./quote-heading.ts";

export interface OwnWords {
  /** What the sender typed, without the quote, a marked signature and messages. */
  lines: string[];
  /** The lines that began with `say:`. */
  message: string | undefined;
  /** Whether a line may after all be the end of a message, the sender's or the opponent's. */
  uncertain: boolean;
  /** The lines of a marked signature that are not understood. */
  strays: string[];
}

const SAY = /^(?:say|dire|dis) ?:/;
const MARKED = /^[>|]/;
const SIGNATURE = /^--$/;
/** A rule, or what wrapping left of our punctuation. */
const FILLER = /^[-_=*.,:"”»<>[\]() ]*$/;
/** Mail programs wrap at about 72 columns, and some phones at 40. */
const WRAPPED = 66;
const PERHAPS_WRAPPED = 36;
const STARTS_WITH_CELL = /^[rs]?[a-h][1-8]/;
/** No plain reply is longer. */
const MOST_LINES = 60;

const tidy = (line: string): string => line.replace(/[\s\u200b-\u200f\u2060]+/g, " ").trim();

/** How many lines a message takes, and whether the line below it could belong to it too. */
function messageAt(lines: readonly string[], index: number): { length: number; uncertain: boolean } {
  for (let length = 1; ; length++) {
    const last = lines[index + length - 1]!;
    const next = lines[index + length];
    if (!next || MARKED.test(next) || SAY.test(next) || SIGNATURE.test(next) || headingLength(lines, index + length)) {
      return { length, uncertain: false };
    }
    const width = last.length + 1 + next.split(" ", 1)[0]!.length;
    const mayBeMove = STARTS_WITH_CELL.test(next) && next.length < 16;
    if (width < WRAPPED || mayBeMove) return { length, uncertain: width >= PERHAPS_WRAPPED && !/[.!?]$/.test(last) };
  }
}

export function ownWords(reply: string, context: Context): OwnWords {
  const text = reply.replace(/\r\n?/g, "\n").replaceAll(ERASED, "\ufffd").normalize();
  const { rest, quoted } = eraseOurWords(text, context);
  const written = text.split("\n").map(tidy);
  const simple = simplify(written.join("\n")).split("\n");
  const unquoted = rest.split("\n");
  const trimmedMessages = context.opponentMessages.filter((message) => !quoted.has(message)).map(lettersOf);
  const lines: string[] = [];
  const strays: string[] = [];
  const said: string[] = [];
  let uncertain = false;
  let signed = 0;
  let signing = false;
  let inUnmarkedQuote = false;

  for (let index = 0; index < written.length; index++) {
    const line = simple[index]!;
    if (!line) continue;
    const isOurs = unquoted[index]!.includes(ERASED);
    const left = isOurs ? tidy(unquoted[index]!.replaceAll(ERASED, " ")) : written[index]!;
    const within = attributionWithin(line);
    const heading = MARKED.test(line) || within ? 0 : headingLength(simple, index);
    if (MARKED.test(line) || heading || (isOurs && !/[\p{L}\p{N}]/u.test(left))) {
      // A link is erased too, and does not end a signature.
      if (!/https?:/.test(line)) signing = false;
      inUnmarkedQuote = !MARKED.test(line);
      index += Math.max(heading - 1, 0);
    } else if (SIGNATURE.test(line)) signing = true;
    else if (SAY.test(line) && SAY.test(simplify(left))) {
      const message = messageAt(simple, index);
      const whole = written.slice(index, index + message.length).join(" ");
      said.push(whole.slice(SAY.exec(line)![0].length).trim());
      uncertain ||= message.uncertain;
      index += message.length - 1;
    } else if (FILLER.test(line)) continue;
    else if (signing && !isAfterthought(line)) {
      if (signed++ < MOST_LINES && !isSignatureLine(left, context)) strays.push(left);
    } else {
      const letters = inUnmarkedQuote && lines.length < MOST_LINES ? lettersOf(left) : "";
      uncertain ||= !!letters && trimmedMessages.some((message) => message.includes(letters));
      lines.push(within ? written[index]!.slice(0, within).trim() : left);
    }
  }
  return {
    lines: lines.slice(0, MOST_LINES),
    message: said.join("\n").trim() || undefined,
    uncertain: uncertain || lines.length > MOST_LINES || signed > MOST_LINES,
    strays,
  };
}
