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
import { StudyCursor } from "./study-cursor.ts";

export interface Study {
  record: GameRecord;
  cursor: StudyCursor;
  orientation: Color;
  /** The game by link that it came from, if that is still being played. */
  liveGame?: string;
}

export const studyOfRecord = (record: GameRecord, liveGame?: string): Study => ({
  record,
  cursor: new StudyCursor(record.root, !!(record.result || liveGame)),
  orientation: "white",
  liveGame,
});

export const studyOf = (position: string): Study =>
  studyOfRecord({ tags: {}, root: rootNode(parsePosition(position)), result: null });

/** A result holds only while the main line still ends where it did. */
export function resultOf({ record, cursor }: Study): RecordResult | null {
  const end = endOf(record.root);
  return end === cursor.end ? record.result : outcomeAt(end);
}

/** The record as it now stands. */
export const writeStudy = (study: Study): string => formatRecord({ ...study.record, result: resultOf(study) });

/** `branch` lists the turns at which the way to the position shown leaves the first move, as `ply.child`. */
export function addressOf(study: Study): Record<string, string> {
  const { root, node } = study.cursor;
  const position = formatPosition(root.position);
  const branch = movesTo(node).flatMap((step) => {
    const index = step.parent.children.indexOf(step);
    return index ? `${step.ply}.${index}` : [];
  });
  const content: Record<string, string> =
    formatMoves(root) || resultOf(study) ? { record: writeStudy(study) } : position === START ? {} : { position };
  return {
    game: study.liveGame ?? "",
    ...content,
    ply: root.children[0] ? String(node.ply) : "",
    branch: branch.join("_"),
    orientation: study.orientation === "black" ? "black" : "",
  };
}

/** Turns the board, and goes to the position, that an address names. */
export function placeAt(study: Study, values: URLSearchParams): Study {
  const branches = new Map(
    values
      .get("branch")
      ?.split("_")
      .map((turn) => turn.split(".").map(Number) as [number, number]),
  );
  const ply = Number(values.get("ply") ?? Infinity);
  let node = study.record.root;
  while (node.ply < ply && node.children[0]) node = node.children[branches.get(node.ply + 1) ?? 0] ?? node.children[0];
  study.cursor.go(node);
  return { ...study, orientation: values.get("orientation") === "black" ? "black" : "white" };
}
