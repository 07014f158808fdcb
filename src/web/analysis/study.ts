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

/** A record cannot vary a move that does not exist, so tries in a game with no moves follow it, under this tag. */
const TRIES_TAG = "Analysis";

/** One study for each game, with the tries that `recordsOf` set apart back in their place. */
export function studiesOfRecords(records: readonly GameRecord[], liveGame?: string): Study[] {
  const [game, tries] = records;
  const setApart = records.length === 2 && game?.root.children.length === 0 && tries && TRIES_TAG in tries.tags;
  if (!setApart || formatPosition(game.root.position) !== formatPosition(tries.root.position)) {
    return records.map((record) => studyOfRecord(record, liveGame));
  }
  const { root } = tries;
  root.comment = game.root.comment;
  return [{ record: { ...game, root }, cursor: new StudyCursor(root, true, root), orientation: "white", liveGame }];
}

export const studyOf = (position: string): Study =>
  studyOfRecord({ tags: {}, root: rootNode(parsePosition(position)), result: null });

/** A result holds only while the main line still ends where it did. */
export function resultOf({ record, cursor }: Study): RecordResult | null {
  const end = endOf(record.root);
  return end === cursor.end || cursor.onlyTries ? record.result : outcomeAt(end);
}

/** The game as it now stands; then, if it has no move of its own, the tries, with no players and no result. */
function recordsOf(study: Study): GameRecord[] {
  const { root } = study.record;
  const game = { ...study.record, result: resultOf(study) };
  if (!study.cursor.onlyTries) return [game];
  return [
    { ...game, root: { ...root, children: [] } },
    { tags: { [TRIES_TAG]: "tried moves" }, root, result: null },
  ];
}

export const writeStudy = (study: Study): string => recordsOf(study).map(formatRecord).join("\n");

/** A widget opens on a record's first game, so the one that holds the position shown goes first. */
export function writeForWidget(study: Study): string {
  const records = recordsOf(study);
  return (study.cursor.node.parent ? records.reverse() : records).map(formatRecord).join("\n");
}

/** An empty value removes the tag. */
export function setTag(study: Study, name: string, value: string): void {
  const tags = { ...study.record.tags, [name]: value };
  if (!value) delete tags[name];
  study.record = { ...study.record, tags };
  study.cursor.go(study.cursor.node);
}

/** `branch` lists the turns at which the way to the position shown leaves the first move, as `ply.child`. */
export function addressOf(study: Study): Record<string, string> {
  const { root, node } = study.cursor;
  const position = formatPosition(root.position);
  const branch = movesTo(node).flatMap((step) => {
    const index = step.parent.children.indexOf(step);
    return index ? `${step.ply}.${index}` : [];
  });
  const written = formatMoves(root) || resultOf(study) || Object.keys(study.record.tags).length > 0;
  const content: Record<string, string> = written
    ? { record: writeStudy(study) }
    : position === START
      ? {}
      : { position };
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
