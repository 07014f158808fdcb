// The puzzles that a player has solved and the lessons that they have passed. They only grow, so devices cannot disagree.

import { MAX_LESSONS, type Progress } from "../../api/player.ts";
import type { Document } from "../objects/storage.ts";
import type { PlayerStore, PlayerTransaction } from "./state.ts";

export const PROGRESS: Document<Progress> = { name: "progress", format: 4, keptInMemory: true };

export const progressOf = ({ documents }: Pick<PlayerStore, "documents">): Progress =>
  documents.read(PROGRESS) ?? { puzzles: [], lessons: [] };

export const sizeOf = ({ puzzles, lessons }: Progress): number => puzzles.length + lessons.length;

export function joinProgress(tx: PlayerTransaction, more: Progress): void {
  const old = progressOf(tx);
  const joined = {
    puzzles: [...new Set([...old.puzzles, ...more.puzzles])],
    lessons: [...new Set([...old.lessons, ...more.lessons])].slice(0, MAX_LESSONS),
  };
  if (sizeOf(joined) > sizeOf(old)) tx.documents.write(PROGRESS, joined);
}
