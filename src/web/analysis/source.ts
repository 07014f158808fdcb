import type { Game } from "../../api/index.ts";
import {
  decodeRecord,
  formatMoves,
  formatPosition,
  formatRecord,
  type GameNode,
  type GameRecord,
  GounkiError,
  lineFrom,
  MAX_RECORD_LENGTH,
  outcomeAt,
  parsePosition,
  parseRecords,
  rootNode,
  START,
} from "../../engine/index.ts";
import { movesTo } from "../../engine/record/tree.ts";
import { idInPath } from "../../game/id.ts";
import { recordOf } from "../../game/record.ts";
import { api } from "../client/api.ts";

/** What the analysis page has open. */
export interface Study {
  record: GameRecord;
  /** The game by link that it came from, if that is still being played. */
  liveGame?: string;
}

export const studyOf = (position: string): Study => ({
  record: { tags: {}, root: rootNode(parsePosition(position)), result: null },
});

const readGame = (id: string): Promise<Game> => api("GET /api/games/{id}", { params: { id } });

async function studyOfGame(id: string): Promise<Study> {
  const game = await readGame(id);
  return {
    record: parseRecords(recordOf(game, `${location.origin}/g/${id}`))[0]!,
    liveGame: game.result ? undefined : id,
  };
}

/** A record, a position or the link of a game. */
export async function readText(text: string): Promise<Study[]> {
  const id = idInPath(/^\s*https?:\/\/[^\s/]+(\/[^\s#?]*)/.exec(text)?.[1] ?? "");
  if (id) return [await studyOfGame(id)];
  if (/^\s*[rs\d()]+\/[rs\d()]+\/\S*(\s+\w)?\s*$/i.test(text)) return [studyOf(text)];
  return parseRecords(text).map((record) => ({ record }));
}

export async function readFile(file: File): Promise<Study[]> {
  // UTF-16 takes two bytes a character.
  if (file.size > 2 * MAX_RECORD_LENGTH) throw new GounkiError("too_long", { count: MAX_RECORD_LENGTH });
  return readText(decodeRecord(new Uint8Array(await file.arrayBuffer())));
}

/** The record as it now stands: a result holds only while the main line still ends where it did. */
export function writeStudy({ record }: Study, originalEnd: GameNode): string {
  const end = lineFrom(record.root).at(-1)!;
  return formatRecord(
    end === originalEnd ? record : { ...record, tags: { ...record.tags, Termination: "" }, result: outcomeAt(end) },
  );
}

/** `branch` lists the turns at which the way to `node` leaves the first move, as `ply.child`. */
export function addressOf(study: Study, originalEnd: GameNode, node: GameNode): Record<string, string> {
  const { root } = study.record;
  const position = formatPosition(root.position);
  const branch = movesTo(node).flatMap((step) => {
    const index = step.parent.children.indexOf(step);
    return index ? `${step.ply}.${index}` : [];
  });
  const content: Record<string, string> = formatMoves(root)
    ? { record: writeStudy(study, originalEnd) }
    : position === START
      ? {}
      : { position };
  return {
    game: study.liveGame ?? "",
    ...content,
    ply: root.children[0] ? String(node.ply) : "",
    branch: branch.join("_"),
  };
}

export async function readAddress(values: URLSearchParams): Promise<[Study, GameNode]> {
  const [game, record, position] = ["game", "record", "position"].map((name) => values.get(name));
  let study = record
    ? { record: parseRecords(record)[0]! }
    : game
      ? await studyOfGame(game)
      : studyOf(position ?? START);
  if (record && game && !(await readGame(game)).result) study = { ...study, liveGame: game };
  const branches = new Map(
    values
      .get("branch")
      ?.split("_")
      .map((turn) => turn.split(".").map(Number) as [number, number]),
  );
  const ply = Number(values.get("ply") ?? Infinity);
  let node = study.record.root;
  while (node.ply < ply && node.children[0]) node = node.children[branches.get(node.ply + 1) ?? 0] ?? node.children[0];
  return [study, node];
}
