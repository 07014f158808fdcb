import { setTimeout as sleep } from "node:timers/promises";
import type { Game, Joined } from "../src/api/index.ts";

const GAME_TIMEOUT = 60_000;

/** Plays a seat's first legal move at each turn, until the game ends. */
export async function playToTheEnd(origin: string, { game: { id }, seat }: Joined): Promise<Game> {
  const url = `${origin}/api/games/${id}`;
  for (const giveUp = Date.now() + GAME_TIMEOUT; Date.now() < giveUp; await sleep(20)) {
    const game = (await (await fetch(url)).json()) as Game;
    if (game.result) return game;
    if (game.turn !== seat.color) continue;
    const body = JSON.stringify({ move: game.legalMoves[0], ply: game.ply, takebacks: game.takebacks });
    const answer = await fetch(`${url}/moves`, {
      method: "POST",
      headers: { authorization: `Bearer ${seat.token}` },
      body,
    });
    const text = await answer.text();
    if (!answer.ok) throw new Error(text);
  }
  throw new Error("The bot did not finish its game");
}
