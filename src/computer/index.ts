export { chooseMove, type Level } from "./levels.ts";
export { winningMoves, winsWithin } from "./prove.ts";
export { turnsToWin, winningChance } from "./score.ts";
export { type SearchOptions, type SearchResult, search } from "./search.ts";
