import type { Game } from "../../api/index.ts";
import { decodeRecord, GounkiError, MAX_RECORD_LENGTH, parseRecords, START } from "../../engine/index.ts";
import { idInPath } from "../../game/id.ts";
import { recordOf } from "../../game/record.ts";
import { api } from "../client/api.ts";
import { placeAt, type Study, studiesOfRecords, studyOf, studyOfRecord } from "./study.ts";

const readGame = (id: string): Promise<Game> => api("GET /api/games/{id}", { params: { id } });

async function studyOfGame(id: string): Promise<Study> {
  const game = await readGame(id);
  return studyOfRecord(parseRecords(recordOf(game, `${location.origin}/g/${id}`))[0]!, game.result ? undefined : id);
}

export async function readAddress(values: URLSearchParams): Promise<Study> {
  const [game, record, position] = ["game", "record", "position"].map((name) => values.get(name));
  if (!record) return placeAt(game ? await studyOfGame(game) : studyOf(position ?? START), values);
  const liveGame = game && !(await readGame(game)).result ? game : undefined;
  return placeAt(studiesOfRecords(parseRecords(record), liveGame)[0]!, values);
}

/** A record, a position, or the link of a game or of an analysis. */
export async function readText(text: string): Promise<Study[]> {
  const [, path = "", hash] = /^\s*https?:\/\/[^\s/]+(\/[^\s#?]*)[^\s#]*#?(\S*)/.exec(text) ?? [];
  if (path === "/analysis") return [await readAddress(new URLSearchParams(hash))];
  const id = idInPath(path);
  if (id) return [await studyOfGame(id)];
  if (/^\s*[rs\d()]+\/[rs\d()]+\/\S*(\s+\w)?\s*$/i.test(text)) return [studyOf(text)];
  return studiesOfRecords(parseRecords(text));
}

export async function readFile(file: File): Promise<Study[]> {
  // UTF-16 takes two bytes a character.
  if (file.size > 2 * MAX_RECORD_LENGTH) throw new GounkiError("too_long", { count: MAX_RECORD_LENGTH });
  return readText(decodeRecord(new Uint8Array(await file.arrayBuffer())));
}
