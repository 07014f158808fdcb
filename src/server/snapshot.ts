import type { Game, Json } from "../api/index.ts";

/** The public game, already written out, since most callers only pass it on. */
export interface Snapshot {
  json: Json<Game>;
  version: number;
  finishedAt: number | null;
  /** Finished, with no offer or rematch about to change it. */
  settled: boolean;
  /** The site cannot take moves, and `json` says so. */
  unavailable?: true;
}
