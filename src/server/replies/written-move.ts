// How people write a move. These functions take simplified text.

import { formatCell, heightOf, parseCell, parseMove, pathOf, roundsIn, stackAt } from "../../engine/index.ts";
import type { Situation } from "./situation.ts";
import { anyOf, replyWords, WORD_END, WORD_START } from "./words.ts";

const CELL = "[a-h] ?[1-8](?!\\d)";
const LANDING = `(?:${CELL}|${anyOf("out")}${WORD_END}|#)`;
const ARROW = "→⇒⇨➔➜➝➞➡⟶⟹↦⭢⮕►▶›»↑↓↗↘↖↙⬆⬇\\ufe0f";
const THEN = anyOf("then");
const SEPARATOR = `(?:[-x*+,;:/\\\\_=>~|. ${ARROW}]|${WORD_START}${anyOf("to", "then")}${WORD_END}){0,9}`;
/** Cells in a row. It stays whole, since its first step alone would be another move. */
const PATH = `${CELL}(?:${SEPARATOR}${LANDING}){0,7}`;
const PATHS = new RegExp(`(?<=(?:^|[^a-z\\d])[rsc]{0,3})${PATH}`, "g");
const LANDINGS = new RegExp(LANDING, "g");

const NUMBER = "(?:\\d{1,3} ?[.):][. ]*|\\.{1,3} ?|\\d{1,3} )?";
const DEPLOY = anyOf("deploy");
const INTRODUCTION = `${anyOf("beforeMove", "deploy")}|gioco|ik speel`;
const PIECE = `(?:${anyOf("article")} )?(?<piece>${anyOf("round", "square", "stack", "piece")}) (?:${anyOf("on")} )?`;
/** The letter that stands for a shape's name. */
const SHAPES = new Map([
  ...replyWords("round").map((name) => [name, "r"] as const),
  ...replyWords("square").map((name) => [name, "s"] as const),
]);
const PLAIN = new RegExp(
  `^(?:(?:ok|okay)[,.!]? )?(?:(?:${INTRODUCTION})[ :,-]+)?${NUMBER}(?:${PIECE})?(?:${anyOf("from")} )?` +
    `(?:["“«] ?)?(?<bold>[*_]{0,2})(?:\\(?(?<letters>[rsc]{1,3})\\)? ?)??(?<path>${PATH})\\+?\\k<bold>(?: ?["”»])?(?<end> ?[,.!]?[ !]*)$`,
);

export const cellsOf = (path: string): string[] =>
  (path.match(LANDINGS) ?? []).map((cell) => (/\d/.test(cell) ? cell.replace(" ", "") : "out"));

const cellsOfMove = (move: string): string[] => cellsOf(move.toLowerCase());
const isDeployment = (move: string): boolean => move.includes("*");
const stackOn = (cell: string, { position }: Situation): number => stackAt(position, parseCell(cell)!);

/** The text without the opponent's last move, which people often repeat before their own. */
export function withoutLastMove(text: string, { lastMove }: Situation): string {
  if (!lastMove) return text;
  const path = cellsOfMove(lastMove).join(SEPARATOR);
  return text.replace(new RegExp(`(?<![a-z\\d])${NUMBER}(?<![a-z])[rsc]{0,3}${path}\\+?[ ,;./-]*`, "g"), " ").trim();
}

/** The legal moves that a row of cells could stand for. `exact` if it is one of them, written in full. */
function movesAlong(path: string, saysDeploy: boolean, situation: Situation): { moves: string[]; exact: boolean } {
  const cells = cellsOf(path);
  const [from, ...landings] = cells;
  const fromHere = situation.legalMoves.filter((move) => move.startsWith(from!));
  const same = fromHere.filter((move) => cellsOfMove(move).join() === cells.join());
  const starred = /^[a-h] ?\d ?[*+]/.test(path) && landings[0] !== "out";
  const deploys = (starred || saysDeploy) && heightOf(stackOn(from!, situation)) > 1;
  if (deploys && same.some(isDeployment)) return { moves: same, exact: true };
  if (deploys || (landings.join() === "out" && same.length === 0)) {
    const through = (move: string): boolean => landings.every((cell) => cellsOfMove(move).includes(cell, 1));
    return { moves: fromHere.filter((move) => isDeployment(move) && through(move)), exact: false };
  }
  if (landings.length === 1) return { moves: same, exact: !new RegExp(THEN).test(path) };

  // With no star, the cells may be those that a whole stack crosses, or two moves, or a move and a plan.
  const { position } = situation;
  const crosses = (move: string): boolean =>
    pathOf(position, parseMove(position, move))!.slice(-landings.length).map(formatCell).join().toLowerCase() ===
    landings.join();
  const movements = fromHere.filter((move) => !isDeployment(move) && crosses(move));
  const [, first, second, third] = path.split(LANDINGS);
  const inPairs = cells.length === 4 && first === third && first !== second;
  return { moves: [...same, ...movements], exact: movements.length === 0 && !inPairs && !new RegExp(THEN).test(path) };
}

/** "The square on d7" may be a part of that stack, or a slip for another cell. */
function namesWholeStack(letters: string, stack: number): boolean {
  return letters.length === heightOf(stack) && letters.replace(/[sc]/g, "").length === roundsIn(stack);
}

/** The move, if the text is one legal move and nothing else, or that move in a plain sentence. */
export function plainMove(text: string, situation: Situation): string | undefined {
  const { path, piece, letters, end } = PLAIN.exec(text)?.groups ?? {};
  if (!path) return undefined;
  const { moves, exact } = movesAlong(path, new RegExp(DEPLOY).test(text), situation);
  const [move] = moves;
  if (!move || !exact || moves.length > 1) return undefined;
  if (isDeployment(move)) return move;
  const stack = stackOn(move.slice(0, 2), situation);
  const named = letters ?? SHAPES.get(piece ?? "");
  const mayGoOn = heightOf(stack) > 1 && (end!.includes(",") || replyWords("piece").includes(piece ?? ""));
  return mayGoOn || (named && !namesWholeStack(named, stack)) ? undefined : move;
}

const TO_AND_FROM = new RegExp(String.raw`^(.*?\b[a-h][1-8]) ${anyOf("from")} ([a-h][1-8])\W*$`);
const LOOK_ALIKES: Record<string, string> = { а: "a", с: "c", е: "e" };

/** Cells as we write them, from "7a", "a6 from a7" or a Cyrillic keyboard. It is a guess, fit only for asking. */
export const withCellsInOrder = (text: string): string =>
  text
    .replace(/[асе](?=[1-8])/g, (letter) => LOOK_ALIKES[letter]!)
    .replace(/\b([1-8])([a-h])(\W{1,3})([1-8])([a-h])\b/g, "$2$1$3$5$4")
    .replace(TO_AND_FROM, "$2 $1");

const MOST_PATHS = 40;

/** Each row of cells in a text, with where it stands. */
export const pathsIn = (text: string): { path: string; index: number }[] =>
  Array.from(text.matchAll(PATHS), ({ 0: path, index }) => ({ path, index })).slice(0, MOST_PATHS);

/** The legal moves that can be made out in rows of cells, likeliest reading first. */
export function candidatesIn(paths: string[], text: string, situation: Situation): string[] {
  const saysDeploy = new RegExp(DEPLOY).test(text);
  const along = (path: string): string[] => movesAlong(path, saysDeploy, situation).moves;
  const isLone = (path: string): boolean => cellsOf(path).length === 1;
  const found = paths.flatMap((path, index) => {
    // Words may stand between the cells of one move.
    const later = paths.slice(index + 1, index + 4);
    const lone = later.slice(0, later.every(isLone) ? undefined : later.findIndex((other) => !isLone(other)));
    const longer = lone.flatMap((_, count) => along([path, ...lone.slice(0, count + 1)].join(" "))).reverse();
    const moves = isLone(path) ? longer : [...longer, ...along(path)];
    const cells = cellsOf(path);
    if (moves.length > 0 || cells.length % 2 === 1) return moves;
    return cells.flatMap((cell, at) =>
      at % 2 === 1 && cells[at - 1] !== "out" ? along(`${cells[at - 1]} ${cell}`) : [],
    );
  });
  if (found.length > 0 || paths.length !== 1 || !isLone(paths[0]!)) return [...new Set(found)];
  return situation.legalMoves.filter((move) => cellsOfMove(move).at(-1) === cellsOf(paths[0]!)[0]);
}
