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
// This file cuts the text into tags, numbers, moves and comments; draft.ts builds each game from them.

import { excerpt, GounkiError } from "../errors.ts";
import { fold, matchAt, scanMove } from "../notation.ts";
import { markOf } from "./annotations.ts";
import { Draft, type Score } from "./draft.ts";
import type { GameRecord } from "./tree.ts";

/** The most characters that `parseRecords` takes. */
export const MAX_RECORD_LENGTH = 1_000_000;
export const MAX_RECORD_GAMES = 1000;

// biome-ignore lint/suspicious/noControlCharactersInRegex: DOS ends a file with Ctrl-Z
const FILLER = /[\s,+.\u001a]+/y;
const TAG_START = /\[ *[a-z]\w*[^\S\n]*["“”„«]|\[ *[a-z]\w*[^\S\n][^\n\]]{1,300}\](?=[^\S\n]*(?:\n|\[|$))/y;
const TAG_FORMS = [
  /\[ *(\w+)\s*"((?:[^"\\\n]|\\.){0,1000})"\s*\]/y,
  /\[ *(\w+)\s*["“”„«'‘’]([^\n\]]{0,1000})["“”»'‘’]\s*\]/y,
  /\[ *(\w+) ([^\n\]"“”„«]{1,300})\]/y,
];
const KNOWN_TAGS = ["Event", "Site", "Date", "Round", "White", "Black", "Result", "Termination", "Position"];
const COMMENT = /\{([^}]*)\}|;([^\n]*)|^%[^\n]*/my;
const SCORE = /(1 *- *0|0 *- *1|(?:1 *\/ *2|½) *- *(?:1 *\/ *2|½))(?!\d)|\*/y;
const NUMBER = /(\d{1,4})(?: *\.(?!\d)|\)(?= *[a-h]\d)|(?=\s*[a-h]\d))/y;
const MOVE_LIKE = /[a-z]\d\s*(?:[-x*+,]\s*)?(?:[a-z]\d|out\b|#)/;
const MOVE_START = new RegExp(MOVE_LIKE, "y");
const MARK = /\$(\d{1,3})/y;
const REST_OF_LINE = /[^\n]*/y;
const WORD = /[^\s()]{1,40}|./sy;

function scoreAt(folded: string, offset: number): { score: Score; length: number } | undefined {
  const written = matchAt(SCORE, folded, offset)?.[0];
  if (!written) return undefined;
  return { score: written.replaceAll(" ", "").replaceAll("½", "1/2") as Score, length: written.length };
}

/** Reads every game of a text in Portable Gounki Notation, or throws an error that names the line. */
export function parseRecords(input: string): GameRecord[] {
  if (input.length > MAX_RECORD_LENGTH) throw new GounkiError("too_long", { count: MAX_RECORD_LENGTH });
  const text = input.replace(/\r\n?|[\u0085\u2028\u2029\v\f]/g, "\n");
  const folded = fold(text);
  const games: GameRecord[] = [];
  let draft: Draft | undefined;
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
  const unreadable = (offset: number): GounkiError => {
    start = offset;
    return new GounkiError("unreadable_move", { text: word() });
  };

  function current(): Draft {
    if (draft) return draft;
    if (doubtfulTitle !== undefined) throw unreadable(doubtfulTitle);
    if (games.length === MAX_RECORD_GAMES) throw new GounkiError("too_many_games", { count: MAX_RECORD_GAMES });
    draft = new Draft();
    draft.addComment(opening.join(" "));
    opening = [];
    return draft;
  }

  function finishGame(): void {
    if (draft) games.push(draft.finish());
    draft = undefined;
  }

  function readTag(): void {
    const match = TAG_FORMS.map((form) => matchAt(form, text, at)).find(Boolean);
    if (!match) throw new GounkiError("bad_tag");
    at += match[0].length;
    const name = KNOWN_TAGS.find((known) => fold(known) === fold(match[1]!)) ?? match[1]!;
    const value = match[2]!.replace(/\\(["\\])/g, "$1").trim();
    if (draft && (draft.hasMoves || Object.hasOwn(draft.tags, name))) finishGame();
    doubtfulTitle = undefined;
    const game = current();
    game.tags[name] = value;
    if (name === "Position") game.setStart(value);
    if (name === "Result") game.setScore(scoreAt(fold(value), 0)?.score ?? "*");
  }

  function readNumber(number: number): void {
    const restarts = number === 1 && draft?.hasMoves && draft.suspended.length === 0 && draft.node.ply > 1;
    if (restarts && (draft?.ending || folded.slice(previousEnd, start).split("\n").length > 2)) finishGame();
    current().checkNumber(number);
  }

  function readMove(): void {
    const game = current();
    if (matchAt(MOVE_START, folded, at)) game.checkUnfinished();
    const found = scanMove(game.node.position, folded, at);
    if (!found) throw unreadable(at);
    game.checkUnfinished();
    game.addMove(found.move);
    at = found.end;
  }

  function readPart(): void {
    const score = scoreAt(folded, at);
    if (matchAt(TAG_START, folded, at)) readTag();
    else if (take(COMMENT)) {
      const comment = folded[start] === "%" ? "" : text.slice(start + 1, folded[start] === "{" ? at - 1 : at);
      if (draft) draft.addComment(comment);
      else opening.push(comment);
    } else if (folded[at] === "{") throw new GounkiError("unmatched", { text: "{" });
    else if (score && draft) {
      at += score.length;
      if (draft.suspended.length > 0) return;
      draft.setScore(score.score);
      finishGame();
    } else if (matchAt(NUMBER, folded, at) && !(draft?.suspended.length && matchAt(/\d+\)/y, folded, at))) {
      readNumber(Number(take(NUMBER)![1]));
    } else if (!draft && !matchAt(MOVE_START, folded, at)) {
      if (MOVE_LIKE.test(take(REST_OF_LINE)![0].replace(/\s+/g, " "))) doubtfulTitle ??= start;
    } else if (take(MARK)) current().addMark(Number(folded.slice(start + 1, at)));
    else if (take(/[!?]+/y)) current().addMark(markOf(folded.slice(start, at).slice(0, 2))!);
    else if (take(/\(/y)) current().openVariation();
    else if (take(/\)/y)) current().closeVariation();
    else readMove();
  }

  try {
    for (take(FILLER); at < text.length; take(FILLER)) {
      start = at;
      readPart();
      previousEnd = at;
    }
    if (doubtfulTitle !== undefined) throw unreadable(doubtfulTitle);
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
