import { ownerOf, type Position, parseCell, stackAt } from "../../../../engine/index.ts";
import { ownLines } from "./reply-text.ts";

// A move by mail is not confirmed before it is played, so in doubt nothing is.

/** Something in a reply that reads as a move. */
export interface Mention {
  move: string;
  /** No word shares its line. */
  alone: boolean;
  /** It stands only in a question, a denial or a supposition. */
  doubtful: boolean;
}

const CELL = String.raw`[a-h]\d{1,2}`;
const LANDING = String.raw`(?:${CELL}|out|#)\+?`;
const END = String.raw`(?![\p{L}\d])`;
/** "a7 to a6" and "a7 → a6", which are read as a7-a6. */
const TOWARDS = new RegExp(
  `(?<=${CELL})(?: (?:to|takes|en|à|vers|sur|prend) | ?(?:[-=]{0,2}>|→|--) ?)(?=${LANDING})`,
  "gu",
);
const DEPLOYMENT = ` ?[*+] ?${LANDING}(?: ?[,-]? ?${LANDING}){0,3}`;
const MOVEMENT = ` ?[-x]? ?${LANDING}(?:[-,]${LANDING})*`;
/** A path written out stays whole and is refused: its first step alone would be another move. */
const FURTHER_CELL = `(?:[ ,-]|then|and|puis|et|ensuite){1,6}(?!${CELL} ?[-x*+] ?${LANDING})${LANDING}${END}`;
const MOVE = new RegExp(String.raw`(?<![\p{L}\d])${CELL}(?:${DEPLOYMENT}|${MOVEMENT})${END}(?:${FURTHER_CELL})*`, "gu");
const DOUBT = /(?<!\p{L})(?:not|if|maybe|perhaps|pas|si|peut-être)(?!\p{L})|n['’]t/u;
const MAX_MENTIONS = 20;

const keyOf = (move: string): string => move.toLowerCase().replace(/[ ,x+-]/g, "");

function mentionsIn(line: string): Mention[] {
  const words = line.split(" ").filter((word) => !/@|:\/\//.test(word));
  const text = words.join(" ").replace(TOWARDS, "-");
  const alone = !/\p{L}/u.test(text.replace(MOVE, ""));
  return text.split(/(?<=[.!?]) /).flatMap((sentence) =>
    [...sentence.matchAll(MOVE)].slice(0, MAX_MENTIONS).map(({ 0: move, index }) => {
      const before = sentence.slice(0, index);
      const asked = /\p{L}/u.test(before) && /\?\W?$/.test(sentence);
      return {
        move: move.slice(0, 40),
        alone,
        doubtful: asked || DOUBT.test(before.split(/[,;:]/).at(-1)!) || /^(if|si) /.test(before),
      };
    }),
  );
}

/** The different moves written in a reply. */
export function findMentions(text: string): Mention[] {
  const byMove = Map.groupBy(ownLines(text).flatMap(mentionsIn), ({ move }) => keyOf(move));
  return [...byMove.values()].slice(0, MAX_MENTIONS).map((same) => ({
    move: same[0]!.move,
    alone: same.some(({ alone }) => alone),
    doubtful: same.every(({ doubtful }) => doubtful),
  }));
}

/**
 * The mentions that may be the sender's move. The opponent's last move is not; nor, beside a move on a line
 * of its own, is one that starts from no stack of theirs, such as a room number in a signature.
 */
export function candidatesAmong(mentions: Mention[], position: Position, lastMove = ""): Mention[] {
  const isOwn = ({ move }: Mention): boolean => {
    const cell = parseCell(move.slice(0, 2));
    return cell !== undefined && stackAt(position, cell) !== 0 && ownerOf(stackAt(position, cell)) === position.turn;
  };
  const fresh = mentions.filter(({ move }) => keyOf(move) !== keyOf(lastMove));
  return fresh.some(({ alone }) => alone) ? fresh.filter((mention) => mention.alone || isOwn(mention)) : fresh;
}
