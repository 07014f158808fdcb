// Judges a move that was played: how much it gave away, what was better, and why.

import { type Cell, opponent } from "../engine/cells.ts";
import { landingAt, type Move } from "../engine/move.ts";
import { formatPosition, type Position, stackAt } from "../engine/position.ts";
import { legalMoves, play, REPETITIONS, winBy } from "../engine/rules.ts";
import { heightOf, ownerOf } from "../engine/stack.ts";
import { fastestLoss, fastestWin, winningLine, winsDirectly, winsWithin } from "./prove.ts";
import { turnsToWin, WIN, winningChance } from "./score.ts";
import { positionsThatDraw, type SearchOptions, type SearchResult, search } from "./search.ts";

/** How much of the game a move gave away. */
export type Grade = "good" | "inaccuracy" | "mistake" | "blunder";

/** Where a stack is taken, and its height. */
interface Capture {
  cell: Cell;
  pieces: number;
}

/** What the search found wrong with a move. */
export type Fault =
  | { kind: "allowsWin" | "missesWin"; turns: number }
  | ({ kind: "losesStack" | "missesCapture" } & Capture)
  | { kind: "losesGround" };

/** What `reviewMove` says of a move. */
export interface MoveReview {
  grade: Grade;
  /** How the mover stands after the move, as `search` scores it. */
  score: number;
  /** A good move has none of the fields from here on. */
  better?: Move;
  /** The moves that show why, from the position before the move. A missed chance's line starts with `better`. */
  line?: Move[];
  fault?: Fault;
}

/** `nodes` limits each of the few searches that a doubtful move gets. */
export interface ReviewOptions extends Pick<SearchOptions, "nodes" | "history"> {
  /** The turns of a loss that the move is meant to avoid. It is then proved to last for five, which takes longer. */
  avoids?: number;
}

export const REVIEW_NODES = 64_000;

/** Most moves are good, and a search this many times smaller shows it. */
const GLANCE = 5;

/** Wins and losses within this many turns are found by exhaustive search, however small the budget. */
const PROVED_TURNS = 4;
/** A move that is to avoid a longer loss is proved this far. Each turn more takes some thirty times as long. */
const MOST_PROVED_TURNS = 5;
/** To miss a win in this many turns is a fault, however well one still stands. */
const QUICK_WIN = 3;
/** So many moves are tried in turn, when the search's own choice turns out to lose. */
const DEFENCES_TRIED = 3;

/** The share of the points that a move must give away to earn each grade. */
const GRADES: [Grade, number][] = [
  ["blunder", 0.35],
  ["mistake", 0.18],
  ["inaccuracy", 0.08],
];

/** Captures further along a line are too uncertain to blame a move for. */
const TRUSTED_PLIES = 6;

/** A move, the play expected from it on, and the mover's score at the end of that. */
interface Line {
  moves: Move[];
  score: number;
  /** It is proved to lose. The moves that show how are left out, since they are slow to find and seldom needed. */
  isProved?: true;
}

interface Comparison {
  played: Line;
  best: Line;
  loss: number;
}

interface Budget extends Required<Pick<SearchOptions, "nodes" | "history">> {
  /** Losses within this many turns are found by exhaustive search. */
  proved: number;
  /** A direct loss is looked for one turn further. */
  isAdvice?: boolean;
}

const ANSWERS_KEPT = 16;
const recentAnswers = new Map<string, unknown>();

/** The position after one move is the position before the next, so a game's review asks most questions twice. */
function once<Answer>(question: unknown[], find: () => Answer): Answer {
  const key = question.join();
  if (!recentAnswers.has(key)) recentAnswers.set(key, find());
  const answer = recentAnswers.get(key) as Answer;
  if (recentAnswers.size > ANSWERS_KEPT) recentAnswers.delete(recentAnswers.keys().next().value!);
  return answer;
}

const searchOnce = (position: Position, { nodes, history }: Budget): SearchResult =>
  once(["search", formatPosition(position), nodes, ...positionsThatDraw(position, history)], () =>
    search(position, { nodes, history }),
  );

const proveOnce = (position: Position, turns: number): number | undefined =>
  once(["prove", formatPosition(position), turns], () => fastestWin(position, turns));

const lossBetween = (best: Line, played: Line): number => winningChance(best.score) - winningChance(played.score);

const isWon = ({ score }: Pick<Line, "score">): boolean => score > 0 && !!turnsToWin(score);
const isLost = ({ score }: Pick<Line, "score">): boolean => score < 0 && !!turnsToWin(score);

const gradeOf = (loss: number): Grade => GRADES.find(([, least]) => loss >= least)?.[0] ?? "good";

function lineAfter(position: Position, move: Move, budget: Budget): Line {
  const { history, proved, isAdvice } = budget;
  const after = play(position, move);
  if (winBy(move, after)) return { moves: [move], score: WIN - 1 };
  const repeats = history.filter((earlier) => formatPosition(earlier) === formatPosition(after));
  if (repeats.length >= REPETITIONS - 1) return { moves: [move], score: 0 };
  const turns = proveOnce(after, proved) ?? (isAdvice && winsDirectly(after, proved + 1) ? proved + 1 : 0);
  if (turns) return { moves: [move], score: 2 * turns - WIN, isProved: true };
  const { line, score } = searchOnce(after, { ...budget, history: [...history, position] });
  // A forced result is one ply further off than it was from the next position.
  return { moves: [move, ...line], score: (turnsToWin(score) ? Math.sign(score) : 0) - score };
}

/** The most promising move that is not found to lose, apart from those `known` to. */
function defence(position: Position, known: Move[], budget: Budget): Line | undefined {
  const holding = legalMoves(position).filter(
    (move) => !known.includes(move) && !fastestLoss(position, move, QUICK_WIN),
  );
  const shared = { ...budget, nodes: budget.nodes / holding.length, proved: 0, isAdvice: false };
  const promising = holding
    .map((move) => ({ move, score: lineAfter(position, move, shared).score }))
    .filter((tried) => !isLost(tried))
    .sort((a, b) => b.score - a.score);
  for (const { move } of promising.slice(0, DEFENCES_TRIED)) {
    const line = lineAfter(position, move, budget);
    if (!isLost(line)) return line;
  }
  return undefined;
}

/** The search's choice, looked at as closely as the played move is. It is lost only if no move is found that holds. */
function bestLine(position: Position, played: Line, budget: Budget): Line {
  const turns = proveOnce(position, PROVED_TURNS);
  if (turns) {
    const isKept = winsWithin(position, played.moves[0]!, PROVED_TURNS);
    return { moves: isKept ? played.moves : winningLine(position, turns), score: WIN + 1 - 2 * turns };
  }
  const { move, line, score } = searchOnce(position, budget);
  const found = { moves: line, score };
  // A search that was stopped may have missed a defence, so a quick loss is checked below.
  if (isWon(found) || (turnsToWin(score) ?? 0) > PROVED_TURNS) return found;
  // A closer look can only lower the choice's score, so it cannot turn a good move into a bad one.
  if (!isLost(played) && (move === played.moves[0] || gradeOf(lossBetween(found, played)) === "good")) return played;
  const chosen = move === played.moves[0] ? played : lineAfter(position, move, budget);
  if (!isLost(chosen)) return { moves: chosen.moves, score: Math.min(score, chosen.score) };
  return defence(position, [move, played.moves[0]!], budget) ?? (isLost(played) ? chosen : played);
}

/** What replaces a losing move must not lose as well. It is proved as deeply as that loss, and looked at for five turns. */
function budgetToAvoid(turns: number, budget: Budget): Budget {
  const proved = turns > PROVED_TURNS ? MOST_PROVED_TURNS : budget.proved;
  return { ...budget, proved, isAdvice: proved < MOST_PROVED_TURNS };
}

function compare(position: Position, move: Move, budget: Budget, advises: boolean): Comparison {
  const played = lineAfter(position, move, budget);
  const forBest = advises && isLost(played) ? budgetToAvoid(turnsToWin(played.score)!, budget) : budget;
  const best = isWon(played) ? played : bestLine(position, played, forBest);
  if (best.moves[0] === move) return { played: best, best, loss: 0 };
  return { played, best, loss: lossBetween(best, played) };
}

/** What the start of a line wins for its first mover, in pieces, and the tallest stack that each side loses in it. */
function capturesIn(start: Position, moves: Move[]): { gain: number; lost?: Capture; won?: Capture } {
  const captures: (Capture & { isOwn: boolean })[] = [];
  let position = start;
  for (const [ply, move] of moves.entries()) {
    const cell = landingAt(move, 0);
    const victim = stackAt(position, cell);
    const takes = victim !== 0 && ownerOf(victim) === opponent(position.turn);
    // An exchange is followed to its end.
    if (ply >= TRUSTED_PLIES && !takes) break;
    if (takes) captures.push({ cell, pieces: heightOf(victim), isOwn: position.turn !== start.turn });
    position = play(position, move);
  }
  const tallest = captures.toSorted((a, b) => b.pieces - a.pieces);
  return {
    gain: captures.reduce((sum, { pieces, isOwn }) => sum + (isOwn ? -pieces : pieces), 0),
    lost: tallest.find(({ isOwn }) => isOwn),
    won: tallest.find(({ isOwn }) => !isOwn),
  };
}

function explain(position: Position, played: Line, best: Line): Pick<MoveReview, "fault" | "line"> {
  if (isLost(played)) {
    const turns = turnsToWin(played.score)!;
    const rest = played.isProved ? winningLine(play(position, played.moves[0]!), turns) : [];
    return { fault: { kind: "allowsWin", turns }, line: [...played.moves, ...rest] };
  }
  if (isWon(best)) return { fault: { kind: "missesWin", turns: turnsToWin(best.score)! }, line: best.moves };
  const [actual, possible] = [capturesIn(position, played.moves), capturesIn(position, best.moves)];
  const on = (capture: Capture | undefined): Capture => ({ cell: capture!.cell, pieces: capture!.pieces });
  if (actual.gain < Math.min(possible.gain, 0)) {
    return { fault: { kind: "losesStack", ...on(actual.lost) }, line: played.moves };
  }
  if (possible.gain > Math.max(actual.gain, 0)) {
    return { fault: { kind: "missesCapture", ...on(possible.won) }, line: best.moves };
  }
  return { fault: { kind: "losesGround" }, line: played.moves };
}

/**
 * Grades a legal move, and blocks until done. The result is always the same. No move is blamed in a position that
 * is lost already. `better` is proved not to lose within four turns, or within five if the move itself loses in five or more.
 *
 * @example
 * const { grade, better } = reviewMove(position, parseMove(position, "b2-b3"));
 */
export function reviewMove(position: Position, move: Move, options: ReviewOptions = {}): MoveReview {
  const { nodes = REVIEW_NODES, history = [], avoids } = options;
  const proved = avoids ? MOST_PROVED_TURNS : PROVED_TURNS;
  const glance = compare(position, move, { nodes: nodes / GLANCE, history, proved }, false);
  const isForced = (isLost(glance.played) && !isLost(glance.best)) || (isWon(glance.best) && !isWon(glance.played));
  if (!isForced && gradeOf(glance.loss) === "good") return { grade: "good", score: glance.played.score };

  const { played, best, loss } = compare(position, move, { nodes, history, proved }, true);
  const { score } = played;
  // Short of a forced result, a move gets only the blame on which both searches agree.
  let grade = gradeOf(isLost(played) || isWon(best) ? loss : Math.min(loss, glance.loss));
  const missesQuickWin = isWon(best) && !isWon(played) && turnsToWin(best.score)! <= QUICK_WIN;
  if (grade === "good" && missesQuickWin) grade = "inaccuracy";
  if (grade === "inaccuracy" && isLost(played)) grade = "mistake";
  if (grade === "good") return { grade, score };
  return { grade, score, better: best.moves[0], ...explain(position, played, best) };
}
