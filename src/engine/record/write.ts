import { opponent } from "../cells.ts";
import { formatPosition, parsePosition, START } from "../position.ts";
import { type GameNode, type GameRecord, type MoveNode, moveNumber, type RecordResult } from "./tree.ts";

const LINE_WIDTH = 80;

/** `1-0`, `0-1` or `1/2-1/2`; `*` for a game that is unfinished or aborted. */
export function formatScore(result: RecordResult | null): string {
  if (!result || result.reason === "aborted") return "*";
  return result.winner === null ? "1/2-1/2" : result.winner === "white" ? "1-0" : "0-1";
}

/**
 * PGN has no way to write `}` or a line break in a comment. HTML's `&#125;` and `&#10;` leave the record readable by
 * other programs, and let it stand on one line in a blog.
 */
export const escapeComment = (comment: string): string =>
  comment.replace(/[\n}｝]|&(?=#(?:10|38|125|65373);)/g, (sign) => `&#${sign.charCodeAt(0)};`);

const commentWords = (comment: string | undefined): string[] =>
  comment ? `{${escapeComment(comment)}}`.split(/[ \t]+/) : [];

/** Writes `first` and the line that continues it. */
function writeLine(first: MoveNode | undefined, words: string[]): void {
  let interrupted = true;
  for (let node = first; node; node = node.children[0]) {
    for (const word of commentWords(node.lead)) words.push(word);
    words.push(interrupted || node.position.turn === "black" ? `${moveNumber(node)} ${node.text}` : node.text);
    const length = words.length;
    for (const mark of node.marks ?? []) words.push(`$${mark}`);
    for (const word of commentWords(node.comment)) words.push(word);
    const siblings = node.parent.children;
    for (const variation of siblings[0] === node ? siblings.slice(1) : []) {
      const head = words.length;
      writeLine(variation, words);
      words[head] = `(${words[head]}`;
      words[words.length - 1] += ")";
    }
    interrupted = words.length > length;
  }
}

/** The moves, comments and variations of a game, on one line. */
export const formatMoves = (root: GameNode): string => moveWords(root).join(" ");

function moveWords(root: GameNode): string[] {
  const words = commentWords(root.comment);
  writeLine(root.children[0], words);
  return words;
}

function wrap(words: string[]): string {
  const lines: string[] = [];
  for (const word of words) {
    const last = lines.at(-1);
    // A line that begins with |} would be read as the end of a wiki's table.
    const fits = last !== undefined && (last.length + word.length < LINE_WIDTH || word.startsWith("|}"));
    if (fits) lines[lines.length - 1] = `${last} ${word}`;
    else lines.push(word);
  }
  return lines.join("\n");
}

type Heading = Omit<GameRecord, "root">;

function writeGame({ tags, result }: Heading, start: string, words: string[]): string {
  const { Position: _position, Termination: termination, ...rest } = tags;
  const all = {
    ...rest,
    Result: formatScore(result),
    Termination: result && (result.reason === "unknown" ? termination : result.reason),
    Position: start !== START && start,
  };
  const header = Object.entries(all).flatMap(([name, value]) =>
    typeof value === "string"
      ? `[${name} "${value.replace(/["\\]/g, "\\$&").replace(/[\p{Cc}\u2028\u2029]/gu, " ")}"]\n`
      : [],
  );
  return `${header.join("")}\n${wrap([...words, all.Result])}\n`;
}

/** Writes a game in Portable Gounki Notation, with its tags, comments and variations. */
export const formatRecord = (record: GameRecord): string =>
  writeGame(record, formatPosition(record.root.position), moveWords(record.root));

/** Like `formatRecord`, for moves as `formatMove` wrote them, which need not be played through. Each may have a comment. */
export function formatPlayed(
  heading: Heading,
  start: string,
  moves: readonly string[],
  comments: readonly (string | undefined)[] = [],
): string {
  let { turn } = parsePosition(start);
  const words: string[] = [];
  for (const [index, text] of moves.entries()) {
    turn = opponent(turn);
    const isNumbered = index === 0 || turn === "black" || comments[index - 1];
    words.push(isNumbered ? `${moveNumber({ ply: index + 1, position: { turn } })} ${text}` : text);
    if (comments[index]) words.push(...commentWords(comments[index]));
  }
  return writeGame(heading, start, words);
}
