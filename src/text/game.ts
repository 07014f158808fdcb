// A game in words: its pieces, its players, and how it stands.
import { type Color, ownerOf, roundsIn, type Stack, squaresIn } from "../engine/index.ts";
import { PLIES_OF_NEWS } from "../game/limits.ts";
import type { Result } from "../game/match.ts";
import { visibleName } from "../game/names.ts";
import type { Game } from "../game/view.ts";
import type { NameIn, Say } from "./say.ts";

export const describePieces = (say: Say, rounds: number, squares: number): string =>
  [rounds && say("board.round", { count: rounds }), squares && say("board.square", { count: squares })]
    .filter(Boolean)
    .join(", ");

export const describeStack = (say: Say, stack: Stack): string =>
  `${say(`sides.${ownerOf(stack)}`)}, ${describePieces(say, roundsIn(stack), squaresIn(stack))}`;

type Ended = Pick<Result, "winner" | "removed"> & { reason: string };

/** "By resignation". A record may give any reason, or none. */
export const describeReason = (say: Say, { reason, removed }: Ended): string =>
  say(removed ? `reasons.${removed}Removed` : `reasons.${reason as NameIn<"reasons">}`);

function withReason(say: Say, result: string, ended: Ended): string {
  const reason = describeReason(say, ended);
  return reason ? say("results.withReason", { result, reason }) : result;
}

export function describeResult(say: Say, result: Ended): string {
  const outcome = result.reason === "aborted" ? "aborted" : (result.winner ?? "draw");
  return withReason(say, say(`results.${outcome}`), result);
}

type Players = Pick<Game, "players">;

/** A side's name wherever it is shown, so that a bot is always marked. `unnamed` stands in for a blank one. */
export function nameOf(say: Say, { players }: Players, color: Color, unnamed = say(`sides.${color}`)): string {
  const level = players[color]?.computer;
  if (level) return say("practice.computer", { level });
  if (players[color]?.crowd) return say("crowd.name");
  const name = visibleName(players[color]?.name) || unnamed;
  return players[color]?.bot ? say("game.bot", { name }) : name;
}

export function titleOf(say: Say, game: Players): string {
  const name = (color: Color): string => (game.players[color] ? nameOf(say, game, color) : "…");
  return say("game.versus", { white: name("white"), black: name("black") });
}

type Progress = Pick<Game, "result" | "status" | "turn">;

/** A finished game's result, with why it was aborted if that is known. `lateName` is ready for the reader's markup. */
export function describeEnding(say: Say, game: Progress & Players, reader?: Color, lateName?: string): string {
  const { late } = game.result!;
  if (late)
    return late === reader ? say("aborted.own") : say("aborted.late", { name: lateName ?? nameOf(say, game, late) });
  const wasNeverJoined = game.result!.reason === "aborted" && !(game.players.white && game.players.black);
  return wasNeverJoined ? say("aborted.unjoined") : describeResult(say, game.result!);
}

/** How the game stands, for someone who only watches. */
export const stateOf = (say: Say, game: Progress & Players): string =>
  game.result
    ? describeEnding(say, game)
    : say(
        game.status === "waiting"
          ? "game.waiting"
          : game.players[game.turn]?.crowd
            ? "crowd.voting"
            : `toMove.${game.turn}`,
      );

/** The one line that says what happens next, for the player of `color` or for a spectator. */
export function headlineOf(say: Say, game: Progress & Players, color: Color | undefined): string {
  const { result, status, turn } = game;
  if (color && result?.winner) {
    if (result.winner === color) return withReason(say, say("game.won"), result);
    return `${say("game.lost")}. ${stateOf(say, game)}`;
  }
  if (result) return describeEnding(say, game, color);
  if (!color || status !== "playing" || game.players[turn]?.crowd) return stateOf(say, game);
  if (turn === color) return say("game.yourTurn");
  return visibleName(game.players[turn]?.name)
    ? say("game.waitingFor", { name: nameOf(say, game, turn) })
    : say("game.theirTurn");
}

type Told = Pick<Game, "lastOffer" | "earlierOffers" | "ply" | "result">;

/** What became of the last offer, and of the player's own before it, while that is still news. */
export function describeOfferNews(
  say: Say,
  { lastOffer, earlierOffers = [], ply, result }: Told,
  color: Color,
): string[] {
  return [...earlierOffers.filter(({ by }) => by === color), ...(lastOffer ? [lastOffer] : [])]
    .filter((ended) => (result ? ended.kind === "rematch" : ply < ended.ply + PLIES_OF_NEWS))
    .map(({ kind, by, outcome }) => say(`offerNews.${kind}.${by === color ? "own" : "theirs"}.${outcome}`))
    .filter(Boolean);
}

/** How a game ended for the player of `color`. */
export function outcomeOf({ winner, reason }: Result, color: Color): "won" | "drawn" | "lost" | "aborted" {
  if (reason === "aborted") return reason;
  return winner ? (winner === color ? "won" : "lost") : "drawn";
}

export function describeScore(say: Say, score: Record<"won" | "drawn" | "lost", number>): string {
  const parts = score.drawn > 0 ? (["won", "drawn", "lost"] as const) : (["won", "lost"] as const);
  return parts.map((part) => say(`scores.${part}`, { count: score[part] })).join(", ");
}

/** What a puzzle asks of the side to move. */
export function describePuzzle(say: Say, puzzle: { position: string; turns: number; theme: string }): string {
  const side = say(puzzle.position.endsWith("w") ? "toMove.white" : "toMove.black");
  return say(puzzle.theme === "defence" ? "puzzles.defend" : "puzzles.task", { side, count: puzzle.turns });
}

/** "Wanda vs Black", from a record's tags, where a question mark stands for no name. */
export function versusIn(say: Say, { White, Black }: { White?: string; Black?: string }): string {
  const named = (name: string | undefined, color: Color): string =>
    name && name !== "?" ? name : say(`sides.${color}`);
  return say("game.versus", { white: named(White, "white"), black: named(Black, "black") });
}
