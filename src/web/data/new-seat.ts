import type { Joined } from "../../api/index.ts";
import { noteGame, pathToSeat } from "./games.ts";
import { playerNamed } from "./name.ts";
import { keepPass } from "./passes.ts";
import { ensurePlayer, type PlayerRequest, withKey } from "./player.ts";
import { isSaved } from "./storage.ts";

interface NewSeat {
  name: string;
  /** Whether the name was changed in the form, and so is the player's from now on. */
  renamed: boolean;
  /** Whether this repeats a request whose answer was lost. */
  repeats: boolean;
  send: PlayerRequest<Joined>;
}

/** Takes note of a seat that this browser's player has just been given, and gives the path of its page. */
export function noteNewSeat({ game, seat: { color, token } }: Joined): string {
  noteGame(game, color);
  // A browser that keeps nothing has only the address to find the seat by.
  return isSaved("player") ? pathToSeat({ id: game.id, color }) : `/g/${game.id}#seat=${token}`;
}

/** Creates or joins a game as this browser's player, who is made if need be. Gives the path of the seat's page. */
export async function takeNewSeat({ name, renamed, repeats, send }: NewSeat): Promise<Joined & { path: string }> {
  // The new name goes first, since a seat that is given no name takes the player's.
  const joined = await withKey(await (renamed ? playerNamed(name) : ensurePlayer(name)), send);
  if (!repeats) return { ...joined, path: noteNewSeat(joined) };
  // The first copy may have come from another player of this browser, so the game's page finds out whose the seat is.
  const seat = { id: joined.game.id, color: joined.seat.color };
  keepPass({ ...seat, token: joined.seat.token, status: "free", openedAt: Date.now() });
  return { ...joined, path: pathToSeat(seat) };
}
