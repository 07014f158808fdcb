// Reads games as people write them. For example:
//
//   const [game] = parseRecords(`
//     [White "Ada"]
//     1. a2-b3 {A quiet start} b7-c6 (1... a7-a6) 0-1`);
//
//   game.tags.White;                               // "Ada"
//   game.result;                                   // { winner: "black", reason: "unknown" }
//   lineFrom(game.root).map(({ text }) => text);   // ["", "a2-b3", "b7-c6"]
//   const [first] = game.root.children;
//   first.comment;                                 // "A quiet start"
//   first.children.map(({ text }) => text);        // ["b7-c6", "a7-a6"]: the main line, then the variation
//
//   parseRecords("1. b2-b5");                      // throws a GounkiError with the code "square_range", at line 1
//
// formats.ts unwraps the text; this file cuts it into tags, numbers, moves and comments;
// builder.ts builds each game from them.

import { excerpt, GounkiError } from "../errors.ts";
import { fold, matchAt, scanMove } from "../notation.ts";
import { unwrap } from "./annotations.ts";
import { RecordBuilder } from "./builder.ts";
import { scoreAt, verdictAt } from "./endings.ts";
import { markAt } from "./marks.ts";
import { tagAt } from "./tags.ts";
import type { GameRecord } from "./tree.ts";

/** The most characters that `parseRecords` takes. */
export const MAX_RECORD_LENGTH = 1_000_000;
export const MAX_RECORD_GAMES = 1000;

// biome-ignore lint/suspicious/noControlCharactersInRegex: DOS ends a file with Ctrl-Z
const FILLER = /[\s,.|\u001a]*(?:\+(?![-=/])[\s,.|\u001a]*)*/y;
const COMMENT = /\{([^}]*)\}|;([^\n]*)|^%[^\n]*/my;
const NUMBER = /(\d{1,4})(?: *\.(?!\d)|\)(?= *[a-h]\d)|(?=\s*[a-h]\d))/y;
export const MOVE_LIKE = /[a-z]\d\s*(?:[-x*+,]\s*)?(?:[a-z]\d|out\b|#)/;
const MOVE_START = new RegExp(MOVE_LIKE, "y");
const NULL_MOVE = /-|(?:z0|null|pass)\b/y;
/** To the end of the line, or to the markup that opens a record on it. */
const PROSE = /.+?(?=[[<](?:pgn|gounki|code|pre|quote)|$)/my;
const WORD = /[^\s()]{1,40}|./sy;

/** Checks the length, and ends every line the same way. */
export function plainLines(input: string): string {
  if (input.length > MAX_RECORD_LENGTH) throw new GounkiError("too_long", { count: MAX_RECORD_LENGTH });
  return input.replace(/\r\n?|[\u0085\u2028\u2029\v\f]/g, "\n");
}

/** Like `parseRecords`, but smaller: it reads no forum tags, mail quoting, tables or SGF. */
export const parseNotation = (input: string): GameRecord[] => readGames(plainLines(input));

/** `markup` matches what a wrapper adds, and captures it if prose may follow. */
export function readGames(text: string, markup?: RegExp): GameRecord[] {
  const folded = fold(text);
  const games: GameRecord[] = [];
  let builder: RecordBuilder | undefined;
  /** The last finished game, to which a remark after its result belongs. */
  let finished: RecordBuilder | undefined;
  /** Whether the reader is past a forum's closing tag or a quotation, where prose may stand. */
  let isOutside = false;
  let at = 0;
  /** The part being read, for errors. */
  let start = 0;
  let previousEnd = 0;
  /** A title that holds moves is only a title if a tag follows: else it is the start of the game. */
  let doubtfulTitle: number | undefined;
  let opening: string[] = [];

  const take = (pattern: RegExp): RegExpExecArray | null => {
    const match = matchAt(pattern, folded, at);
    if (match) at += match[0].length;
    return match;
  };
  const word = (): string => excerpt(matchAt(WORD, text, start)?.[0] ?? "");
  const linesSkipped = (): number =>
    previousEnd === start ? 0 : folded.slice(previousEnd, start).split("\n").length - 1;
  const unreadable = (offset: number): GounkiError => {
    start = offset;
    return new GounkiError("unreadable_move", { text: word() });
  };

  function current(): RecordBuilder {
    isOutside = false;
    if (builder) return builder;
    if (doubtfulTitle !== undefined) throw unreadable(doubtfulTitle);
    if (games.length === MAX_RECORD_GAMES) throw new GounkiError("too_many_games", { count: MAX_RECORD_GAMES });
    builder = new RecordBuilder();
    builder.addComment(opening.join(" "));
    opening = [];
    return builder;
  }

  function finishGame(): void {
    if (builder) games.push(builder.finish());
    finished = builder;
    builder = undefined;
  }

  function readTag(): boolean {
    const tag = tagAt(text, at);
    if (!tag) return false;
    at += tag.length;
    const closesGame = /^(Result|Termination)$/.test(tag.name) && !builder?.tags[tag.name] && linesSkipped() < 2;
    if (builder?.hasMoves && !closesGame) finishGame();
    doubtfulTitle = undefined;
    current().addTag(tag.name, tag.value);
    return true;
  }

  function readMarkup(): boolean {
    const found = markup && take(markup);
    if (found?.[1] && !builder?.suspended.length) isOutside = true;
    return Boolean(found);
  }

  function readComment(): boolean {
    if (!take(COMMENT)) {
      if (folded[at] === "{") throw new GounkiError("unmatched", { text: "{" });
      return false;
    }
    const written = folded[start] === "%" ? "" : text.slice(start + 1, folded[start] === "{" ? at - 1 : at);
    const comment = unwrap(written).replace(/&#(10|38|125|65373);/g, (_, code) => String.fromCharCode(Number(code)));
    // Between two games, a comment opens the second only if it stands apart from the first and against the second.
    const opensNext = opening.length > 0 || (linesSkipped() > 1 && !matchAt(/ *\n *\n/y, folded, at));
    const game = builder ?? (opensNext ? undefined : finished);
    if (game) game.addComment(comment);
    else opening.push(comment);
    return true;
  }

  function readEnding(): boolean {
    const verdict = verdictAt(folded, at);
    const ending = verdict ?? scoreAt(folded, at);
    const game = ending && (builder ?? (linesSkipped() === 0 ? finished : undefined));
    if (!game) return false;
    at += ending.length;
    if (game.suspended.length > 0) {
      if (verdict) game.addComment(unwrap(text.slice(start, at)));
      return true;
    }
    if (verdict) game.declare(verdict.score, verdict.reason);
    else game.setScore(ending.score);
    if (!builder) games[games.length - 1] = game.finish();
    else if (!verdict) finishGame();
    return true;
  }

  function readNumber(): boolean {
    if (builder?.suspended.length && matchAt(/\d+\)/y, folded, at)) return false;
    const isApart = isOutside || builder?.ending || linesSkipped() > 1;
    const digits = take(NUMBER)?.[1];
    if (!digits) return false;
    const restarts = Number(digits) === 1 && builder?.suspended.length === 0 && builder.node.ply > 1;
    if (restarts && isApart) finishGame();
    current().checkNumber(Number(digits));
    return true;
  }

  function readProse(): boolean {
    if ((builder && !isOutside) || matchAt(MOVE_START, folded, at)) return false;
    if (!MOVE_LIKE.test(take(PROSE)![0].replace(/\s+/g, " "))) return true;
    if (builder) throw unreadable(start);
    doubtfulTitle ??= start;
    return true;
  }

  /** No position follows a pass, so the rest of its variation is kept as words. */
  function readNullMove(game: RecordBuilder): void {
    for (let depth = 0; at < text.length && (depth > 0 || folded[at] !== ")"); ) {
      const part = take(/\{[^}]*\}?|;[^\n]*|./sy)![0];
      depth += Number(part === "(") - Number(part === ")");
    }
    game.addComment(`(${unwrap(text.slice(start, at)).replace(/[{}]/g, "")})`);
  }

  function readMove(game: RecordBuilder): void {
    if (matchAt(MOVE_START, folded, at)) game.checkUnfinished();
    const found = scanMove(game.node.position, folded, at);
    if (!found) throw unreadable(at);
    game.checkUnfinished();
    game.addMove(found.move);
    at = found.end;
    // The + of an evaluation such as +- is not the + of a move onto a friend.
    const sign = game.node.text.endsWith("+") ? /\+\/|(?<=\s)\+[-=]/y : /\+[-=/]/y;
    if (matchAt(sign, folded, at - 1)) at--;
  }

  function readPart(): void {
    if (readMarkup() || readTag() || readComment() || readEnding() || readNumber() || readProse()) return;
    const game = current();
    const found = markAt(folded, at);
    if (found) {
      game.addMark(found.mark);
      at += found.length;
    } else if (take(/\(/y)) game.openVariation();
    else if (take(/\)/y)) game.closeVariation();
    else if (game.suspended.length > 0 && matchAt(NULL_MOVE, folded, at)) readNullMove(game);
    else if (matchAt(/--|(?:z0|null|pass)\b/y, folded, at)) throw new GounkiError("null_move");
    else readMove(game);
  }

  try {
    for (take(FILLER); at < text.length; take(FILLER)) {
      start = at;
      readPart();
      previousEnd = at;
    }
    if (doubtfulTitle !== undefined) throw unreadable(doubtfulTitle);
    finished?.addComment(opening.join(" "));
    finishGame();
  } catch (error) {
    if (!(error instanceof GounkiError)) throw error;
    const line = text.slice(0, start).split("\n").length;
    const spacedMove = matchAt(/[a-z]\d(?:[ *+x-]{1,3}(?:[a-z]\d|out)(?:,\w+)*)(?= |$)/my, folded, start);
    throw new GounkiError(error.code, error.facts, { line, move: spacedMove ? excerpt(spacedMove[0]) : word() });
  }
  if (games.length === 0) throw new GounkiError("no_game");
  return games;
}
