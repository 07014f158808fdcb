import type { Game } from "../../api/index.ts";
import type { Color } from "../../engine/index.ts";
import { GAME, nameOf, stateOf } from "../../text/game.ts";
import { INVITE, PLAY } from "../../text/game-page.ts";
import { HOW } from "../../text/sides.ts";
import { say } from "../client/language.ts";

/** The one line that says what happens next, for the player of `color` or for a spectator. */
export function headline(game: Pick<Game, "result" | "status" | "turn" | "players">, color: Color | undefined): string {
  const { result, status, turn } = game;
  if (color && result?.winner) {
    const how = HOW[result.reason];
    return result.winner === color
      ? `${say(PLAY.won)} ${how ? say(how) : ""}`
      : `${say(PLAY.lost)}. ${stateOf(say, game)}`;
  }
  if (!color || status !== "playing") return stateOf(say, game);
  const name = game.players[turn]?.name && nameOf(say, game, turn);
  return turn === color ? say(GAME.yourTurn) : name ? say(PLAY.waitingFor, { name }) : say(PLAY.theirTurn);
}

export function invitation({ players }: Game): string {
  const name = (players.white ?? players.black)?.name;
  return name ? say(INVITE.from, { name }) : say(INVITE.anonymous);
}
