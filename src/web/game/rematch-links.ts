import type { Game } from "../../api/index.ts";
import { opponent } from "../../engine/index.ts";
import { api, hasCode, postIdempotent } from "../client/api.ts";
import { playerKey, takeInSeats } from "../client/player.ts";
import { keepRematch, keepSeat, readSeat, type SavedSeat, seatsIn } from "../client/seats.ts";
import { fetchRow } from "./player-seat.ts";

function unlessRefused(error: unknown): undefined {
  if (!hasCode(error, "unauthorized", "removed")) throw error;
  return undefined;
}

/** Every token that may still open the seat, the cheapest to find first. */
async function* tokensFor(
  game: Game,
  color: SavedSeat["color"],
  before?: SavedSeat,
): AsyncGenerator<string | undefined> {
  const view = before && (await readSeat(before).catch(unlessRefused));
  // It is kept first, so that a replacement whose answer is lost can be repeated.
  if (view) keepRematch(view);
  yield seatsIn(game.id).find((seat) => seat.color === color)?.token;
  yield view?.rematch?.token;
  const key = playerKey();
  if (key) yield (await fetchRow(key, game, color).catch(unlessRefused))?.seat?.token;
}

async function replaceLink(game: Game, color: SavedSeat["color"], before?: SavedSeat): Promise<SavedSeat | undefined> {
  const params = { id: game.id };
  for await (const token of tokensFor(game, color, before)) {
    if (!token) continue;
    const link = await postIdempotent("POST /api/games/{id}/seat/token", { params, token }).catch(unlessRefused);
    if (!link) continue;
    const seat = { id: game.id, color, token: link.token };
    keepSeat(seat);
    return seat;
  }
  return undefined;
}

/** Replaces a seat's link in each rematch that followed, and takes them in again. Gives the number that it could not. */
export async function replaceRematchLinks(first: Game, firstSeat: SavedSeat): Promise<number> {
  let { rematch } = first;
  let { color } = firstSeat;
  let seat: SavedSeat | undefined = firstSeat;
  let missed = 0;
  try {
    while (rematch) {
      const game = await api("GET /api/games/{id}", { params: { id: rematch } });
      color = opponent(color);
      seat = await replaceLink(game, color, seat);
      if (!seat) missed++;
      rematch = game.rematch;
    }
  } finally {
    await takeInSeats();
  }
  return missed;
}
