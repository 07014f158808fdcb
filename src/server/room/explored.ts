// Each seat's explored lines are a document of their own, which a move neither reads nor writes.
import type { ExploredSaved, ExploredView } from "../../api/explored.ts";
import type { Color } from "../../engine/index.ts";
import {
  changeExplored,
  type Explored,
  type ExploredRequest,
  NOTHING_EXPLORED,
  upToDate,
} from "../../game/explored.ts";
import type { Match } from "../../game/match.ts";
import type { Documents } from "../storage/documents.ts";

export const exploredName = (color: Color): string => `explored ${color}`;

const viewOf = ({ after, lines, revision }: Explored): ExploredView => ({ after, lines, revision });

export class ExploredLines {
  readonly #documents: Documents;

  constructor(documents: Documents) {
    this.#documents = documents;
  }

  #stored(color: Color): Explored {
    return this.#documents.read<Explored>(exploredName(color)) ?? NOTHING_EXPLORED;
  }

  read(match: Match, color: Color): ExploredView {
    return viewOf(upToDate(this.#stored(color), match));
  }

  change(match: Match, color: Color, request: ExploredRequest): ExploredSaved {
    const stored = this.#stored(color);
    const { explored, skipped } = changeExplored(stored, match, request);
    if (explored.revision !== stored.revision) {
      this.#documents.write(exploredName(color), explored);
      this.#documents.save();
    }
    return { ...viewOf(explored), skipped };
  }
}
