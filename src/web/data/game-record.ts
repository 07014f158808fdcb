import type { Game } from "../../api/index.ts";
import { tagAt } from "../../engine/record/tags.ts";
import { recordOf } from "../../game/record.ts";
import { readRecords } from "./api.ts";

/** A game's record, with the names that this page shows. Only the server knows what its tournament is called, and writes that first. */
export async function readRecordOf(game: Game): Promise<string> {
  const own = game.tournament && (await readRecords(`/api/games/${game.id}/record`));
  return recordOf(game, `${location.origin}/g/${game.id}`, own ? tagAt(own.text, 0)?.value : undefined);
}
