import type { Color } from "../engine/index.ts";
import type { Game } from "../game/view.ts";
import type { Phrases, Say } from "./phrase.ts";
import { describeResult, SIDES, TO_MOVE } from "./sides.ts";

export const GAME = {
  versus: ["{white} vs {black}", "{white} contre {black}"],
  waiting: ["Waiting for an opponent", "En attente d’un adversaire"],
  yourTurn: ["Your turn", "À vous de jouer"],
  opponent: ["Your opponent", "Votre adversaire"],
  bot: ["{name} (bot)", "{name} (robot)"],
  lastMove: ["Last move: {move}", "Dernier coup : {move}"],
} as const satisfies Phrases;

export const OFFERED = {
  draw: ["{name} offers a draw", "{name} propose la nulle"],
  takeback: ["{name} asks to take back a move", "{name} demande à reprendre un coup"],
  rematch: ["{name} offers a rematch", "{name} propose une revanche"],
} as const satisfies Phrases;

type Players = Pick<Game, "players">;

/** A side's name wherever it is shown, so that a bot is always marked. `unnamed` stands in for a blank one. */
export function nameOf(say: Say, { players }: Players, color: Color, unnamed = say(SIDES[color])): string {
  const name = players[color]?.name || unnamed;
  return players[color]?.bot ? say(GAME.bot, { name }) : name;
}

export function titleOf(say: Say, game: Players): string {
  const name = (color: Color): string => (game.players[color] ? nameOf(say, game, color) : "…");
  return say(GAME.versus, { white: name("white"), black: name("black") });
}

/** How the game stands, for someone who only watches. */
export const stateOf = (say: Say, { result, status, turn }: Pick<Game, "result" | "status" | "turn">): string =>
  result ? describeResult(say, result) : say(status === "waiting" ? GAME.waiting : TO_MOVE[turn]);
