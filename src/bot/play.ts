// How the bot plays. To write a bot of your own, change this file.
import type { Game } from "../api/index.ts";
import { chooseMove, type Level } from "../computer/index.ts";
import { type Color, formatMove, replay } from "../engine/index.ts";

/** A request to make as the seat, below `/api/games/<id>`. */
interface Action {
  path: string;
  body?: object;
}

/** What to do about a game as it stands, if anything. Each action changes the game, and so leads here again. */
export function decide(game: Game, color: Color, level: Level): Action | undefined {
  const { offer, ply, takebacks } = game;
  if (offer && offer.by !== color) {
    return { path: `/offers/${offer.id}/${offer.kind === "draw" ? "decline" : "accept"}` };
  }
  if (game.status !== "playing" || game.turn !== color) return undefined;
  const earlier = replay(game.start, game.moves).map(({ position }) => position);
  const position = earlier.pop()!;
  const move = formatMove(position, chooseMove(position, level, earlier));
  return { path: "/moves", body: { move, ply, takebacks } };
}
