import type { Level, ReviewOptions, SearchOptions } from "../../computer/index.ts";
import type { Move, Position } from "../../engine/index.ts";

/** A level plays in its own style; a budget gets the best that can be found in it. */
export type Effort = { level: Level } | Pick<SearchOptions, "nodes" | "milliseconds">;

/** What is asked of a position: a move, or the review of one. */
export type Question = Effort | ({ review: Move } & Pick<ReviewOptions, "avoids">);

/** `line` is the game so far, the present position last. The worker answers null at once, and then with its result. */
export type SearchRequest = { line: Position[] } & Question;
