// The small things that a browser remembers. stored-shapes.ts says what each one is.
import { type Stored, stored } from "./storage.ts";
import type { AnnotatedGame, KeptLines, MessageDraft, NoteDraft, Shapes, UnsentMove } from "./stored-shapes.ts";

export const knownName = stored("name");
export const wasNameAsked = stored("nameAsked");
export const knownAddress = stored("email");
export const pageToReturnTo = stored("returnTo");
export const confirmsMoves = stored("confirm");
export const movesMade = stored("movesMade");
export const goesOn = stored("goesOn");
export const playsSounds = stored("sound");
export const solvedPuzzles = stored("puzzles");
export const passedLessons = stored("lessons");
export const practiceGame = stored("practice");
export const twoPlayerGame = stored("two");

export const lastGamePath = stored("lastGame");
export const skippedGames = stored("skipped");
export const leftPlaces = stored("places");
export const lastTap = stored("tap");
export const nameDraft = stored("nameDraft");
export const leftAnalysis = stored("analysis");
export const lastReview = stored("review");

export const unsentMoveIn = (game: string): Stored<UnsentMove> => stored(`unsent.${game}`);
export const chatReadUntil = (game: string): Stored<string> => stored(`read.${game}`);
export const messageDraftIn = (game: string, color: string): Stored<MessageDraft> => stored(`draft.${game}.${color}`);
export const outgoingMessagesIn = (game: string, color: string): Stored<MessageDraft[]> =>
  stored(`outgoing.${game}.${color}`);
export const exploredLinesIn = (game: string, color: string): Stored<KeptLines> => stored(`explored.${game}.${color}`);
export const noteDraftIn = (game: string, color: string): Stored<NoteDraft> => stored(`note.${game}.${color}`);
export const annotatedCopiesOf = (game: string): Stored<AnnotatedGame[]> => stored(`annotated.${game}`);
export const voteIn = (game: string): Stored<Shapes[`vote.${string}`]> => stored(`vote.${game}`);
