import { opponent } from "../../../../engine/index.ts";
import { type Game, isTurnOf } from "../../../../game/view.ts";
import { listSeats } from "../../../db/seats.ts";
import type { Env } from "../../../env.ts";
import type { SeatContext, WithMessages } from "../../channel.ts";
import { emailOfPlayer } from "../players.ts";
import type { Email, EmailSeat } from "../state.ts";

/** Each is checked with its room, and an alarm has 50 subrequests. */
const GAMES_A_MAIL = 20;
const ROWS_READ = 100;

const waits = (game: Pick<Game, "status" | "turn" | "offer" | "result">, color: SeatContext["color"]): boolean =>
  !game.result && (isTurnOf(game, color) || game.offer?.by === opponent(color));

/** The most pressing of the games that wait for a player, but for those that they want no mail about. */
export async function waitingSeats(
  env: Env,
  player: string,
  { stopped = [] }: Email,
): Promise<{ seats: WithMessages<EmailSeat>[]; more: boolean }> {
  const silent = new Set([...stopped, ...((await emailOfPlayer(env, player))?.muted ?? [])]);
  const { rows } = await listSeats(env.DB, player, ROWS_READ);
  const listed = rows.filter(
    ({ game, sealed, summary, color }) => sealed && !silent.has(game) && waits(summary, color),
  );
  const found = await Promise.all(
    listed.slice(0, GAMES_A_MAIL).map(async ({ game, color }): Promise<WithMessages<EmailSeat>[]> => {
      const seats = await env.ROOMS.getByName(game).seatsWithMessages();
      return seats.filter((seat) => seat.color === color && seat.player === player && waits(seat.game, color));
    }),
  );
  return { seats: found.flat(), more: listed.length > GAMES_A_MAIL };
}
