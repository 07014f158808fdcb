// What the analysis page has open, and how it is written in a record and in an address.
import {
  type Color,
  formatMoves,
  formatPosition,
  formatRecord,
  type GameRecord,
  outcomeAt,
  parsePosition,
  rootNode,
  START,
} from "../../engine/index.ts";
import { endOf, movesTo, type RecordResult } from "../../engine/record/tree.ts";
import { AnalysisCursor } from "./cursor.ts";

export interface Analysis {
  record: GameRecord;
  cursor: AnalysisCursor;
  orientation: Color;
  /** The game by link that it came from, if that is still being played. */
  liveGame?: string;
}

export const analysisOfRecord = (record: GameRecord, liveGame?: string): Analysis => ({
  record,
  cursor: new AnalysisCursor(record.root, !!(record.result || liveGame)),
  orientation: "white",
  liveGame,
});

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

export const writeAnalysis = (analysis: Analysis): string => recordsOf(analysis).map(formatRecord).join("\n");

/** A widget opens on a record's first game, so the one that holds the position shown goes first. */
export function writeForWidget(analysis: Analysis): string {
  const records = recordsOf(analysis);
  return (analysis.cursor.node.parent ? records.reverse() : records).map(formatRecord).join("\n");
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
  return { ...analysis, orientation: values.get("orientation") === "black" ? "black" : "white" };
}
