// What the analysis page has open, and how it is written in a record and in an address.
import {
  type Color,
  follow,
  formatMoves,
  formatPosition,
  formatRecord,
  type GameNode,
  type GameRecord,
  isMoveNode,
  lineFrom,
  outcomeAt,
  parsePosition,
  parseRecords,
  rootNode,
  START,
} from "../../engine/index.ts";
import { addMove, endOf, movesTo, type RecordResult } from "../../engine/record/tree.ts";
import type { WidgetAttributes } from "../../picture/embed-address.ts";
import { exactPathTo } from "../board/cursor.ts";
import { AnalysisCursor } from "./cursor.ts";

export interface Analysis {
  record: GameRecord;
  cursor: AnalysisCursor;
  orientation: Color;
  /** The game by link that it came from, if that is still being played. */
  liveGame?: string;
  /** The reader has asked for the computer's review. */
  isReviewed?: boolean;
  /** The mistake that they are trying again, counted from 1. */
  retry?: number;
  /** The record that it was opened from or last kept as, which a change takes the place of. */
  keptAs?: string;
}

/** While a variation stands in the game's place, this command marks the game's last move, and keeps its result. */
const GAME_END = /\s*\[%end (white|black|draw) (\w+)\]/;

/** Finds that mark, takes it out, and gives what it said. */
function takeGameEnd(root: GameNode): { end: GameNode; result: RecordResult } | undefined {
  const nodes = [root];
  for (const end of nodes) {
    const [mark, winner, reason] = GAME_END.exec(end.comment ?? "") ?? [];
    nodes.push(...end.children);
    if (!mark) continue;
    end.comment = end.comment!.replace(mark, "") || undefined;
    return { end, result: { winner: winner === "draw" ? null : (winner as Color), reason: reason! } };
  }
  return undefined;
}

export function analysisOfRecord(record: GameRecord, liveGame?: string): Analysis {
  const { end, result = record.result } = takeGameEnd(record.root) ?? {};
  const cursor = new AnalysisCursor(record.root, !!(result || liveGame), end);
  return { record: { ...record, result }, cursor, orientation: "white", liveGame };
}

/** Brings notes that were made on a game in progress up to date with it. Those beyond its end become tries. */
export function catchUp(analysis: Analysis, game: GameRecord): Analysis {
  const { root, node } = analysis.cursor;
  let end = root;
  for (const { move } of movesTo(endOf(game.root))) {
    const next = follow(end, move);
    end.children.splice(0, Infinity, next, ...end.children.filter((child) => child !== next));
    end = next;
  }
  // A takeback leaves moves after the end, which hang from a repeat of the last move as any try does.
  if (isMoveNode(end) && end.children.length > 0) {
    const repeat = addMove(end.parent, end.move);
    repeat.children.push(...end.children.splice(0).map((child) => Object.assign(child, { parent: repeat })));
  }
  const cursor = new AnalysisCursor(root, true, end);
  cursor.go(node);
  const record = { tags: { ...game.tags, ...analysis.record.tags }, root, result: game.result };
  return { ...analysis, record, cursor, liveGame: game.result ? undefined : analysis.liveGame };
}

/** A record cannot vary a move that does not exist, so tries in a game with no moves follow it, under this tag. */
const TRIES_TAG = "Analysis";

/** One analysis for each game, with the tries that `recordsOf` set apart back in their place. */
export function analysesOfRecords(records: readonly GameRecord[], liveGame?: string): Analysis[] {
  const [game, tries] = records;
  const setApart = records.length === 2 && game?.root.children.length === 0 && tries && TRIES_TAG in tries.tags;
  if (!setApart || formatPosition(game.root.position) !== formatPosition(tries.root.position)) {
    return records.map((record) => analysisOfRecord(record, liveGame));
  }
  const { root } = tries;
  root.comment = game.root.comment;
  return [{ record: { ...game, root }, cursor: new AnalysisCursor(root, true, root), orientation: "white", liveGame }];
}

export const analysisOf = (position: string): Analysis =>
  analysisOfRecord({ tags: {}, root: rootNode(parsePosition(position)), result: null });

/** A result holds only while the main line still ends where it did. */
export function resultOf({ record, cursor }: Analysis): RecordResult | null {
  const end = endOf(record.root);
  return end === cursor.end || cursor.onlyTries ? record.result : outcomeAt(end);
}

/** The game as it now stands; then, if it has no move of its own, the tries, with no players and no result. */
function recordsOf(analysis: Analysis): GameRecord[] {
  const { root } = analysis.record;
  const game = { ...analysis.record, result: resultOf(analysis) };
  if (!analysis.cursor.onlyTries) return [game];
  return [
    { ...game, root: { ...root, children: [] } },
    { tags: { [TRIES_TAG]: "tried moves" }, root, result: null },
  ];
}

export function writeAnalysis(analysis: Analysis): string {
  const { record, cursor } = analysis;
  const { end, onlyTries } = cursor;
  const { comment } = end;
  const isDisplaced = record.result && !onlyTries && end !== endOf(record.root);
  if (isDisplaced)
    end.comment = `${comment ?? ""} [%end ${record.result.winner ?? "draw"} ${record.result.reason}]`.trim();
  const written = recordsOf(analysis).map(formatRecord).join("\n");
  end.comment = comment;
  return written;
}

/** The whole record as a widget takes it, open at the position shown. */
export function widgetAttributesOf(analysis: Analysis): WidgetAttributes {
  const { orientation, record } = analysis;
  const { root, node } = analysis.cursor;
  const isDiagram = !formatMoves(root) && !record.result && Object.keys(record.tags).every((tag) => tag === "Position");
  if (isDiagram) return { position: formatPosition(root.position), orientation };
  // A widget opens on a record's first game, so the one that holds the position shown goes first.
  const records = node.parent ? recordsOf(analysis).reverse() : recordsOf(analysis);
  // A blank line would end the element in Markdown.
  const moves = records.map(formatRecord).join("\n").trim().replace(/\n+/g, " ");
  if (lineFrom(root)[node.ply] !== node) return { moves, path: exactPathTo(node).join(" "), orientation };
  return { moves, ply: node.ply > 0 ? String(node.ply) : "", orientation };
}

/** Opens what a widget's attributes show, at the same place. */
export function analysisOfWidget({ position, moves, path, ply, orientation }: WidgetAttributes): Analysis {
  const written = position ? `[Position "${position}"] ${moves ?? ""}` : (moves ?? "");
  const analysis = analysesOfRecords(parseRecords(written))[0]!;
  const turned = turnToAddress(
    analysis,
    new URLSearchParams({ ply: ply === "last" ? "Infinity" : ply || "0", orientation: orientation ?? "" }),
  );
  if (path) turned.cursor.playPath(path.split(/\s+/));
  return turned;
}

/** An empty value removes the tag. */
export function setTag(analysis: Analysis, name: string, value: string): void {
  const tags = { ...analysis.record.tags, [name]: value };
  if (!value) delete tags[name];
  analysis.record = { ...analysis.record, tags };
  analysis.cursor.go(analysis.cursor.node);
}

/** `branch` lists the turns at which the way to the position shown leaves the first move, as `ply.child`. */
export function addressOf(analysis: Analysis): Record<string, string> {
  const { root, node } = analysis.cursor;
  const position = formatPosition(root.position);
  const branch = movesTo(node).flatMap((step) => {
    const index = step.parent.children.indexOf(step);
    return index ? `${step.ply}.${index}` : [];
  });
  const written = formatMoves(root) || resultOf(analysis) || Object.keys(analysis.record.tags).length > 0;
  const content: Record<string, string> = written
    ? { record: writeAnalysis(analysis) }
    : position === START
      ? {}
      : { position };
  return {
    game: analysis.liveGame ?? "",
    ...content,
    ply: root.children[0] ? String(node.ply) : "",
    branch: branch.join("_"),
    orientation: analysis.orientation === "black" ? "black" : "",
    review: analysis.isReviewed ? "1" : "",
    retry: String(analysis.retry ?? ""),
  };
}

/** Turns the board, and goes to the position, that an address names. */
export function turnToAddress(analysis: Analysis, values: URLSearchParams): Analysis {
  const branches = new Map(
    values
      .get("branch")
      ?.split("_")
      .map((turn) => turn.split(".").map(Number) as [number, number]),
  );
  const ply = Number(values.get("ply") ?? Infinity);
  let node = analysis.record.root;
  while (node.ply < ply && node.children[0]) node = node.children[branches.get(node.ply + 1) ?? 0] ?? node.children[0];
  analysis.cursor.go(node);
  const orientation = values.get("orientation") === "black" ? "black" : "white";
  return {
    ...analysis,
    orientation,
    isReviewed: !!values.get("review"),
    retry: Number(values.get("retry")) || undefined,
  };
}
