import type { SeatLink } from "../../api/index.ts";
import { api, hasCode } from "../client/api.ts";
import { briefly, dropKey, ensurePlayer, playerKey, settleSeat } from "../client/player.ts";
import type { SavedSeat } from "../client/seats.ts";
import { save } from "../client/storage.ts";

interface NewSeat {
  name: string;
  /** Whether the name was changed in the form, and so is the player's from now on. */
  renamed: boolean;
  /** Whether this repeats a request whose answer was lost, and which may have had no key. */
  repeats: boolean;
  send(key: string | undefined): Promise<{ game: { id: string }; seat: SeatLink }>;
}

/** Creates or joins a game as this browser's player, or with none if there is none to be had. */
export async function takeNewSeat({ name, renamed, repeats, send }: NewSeat): Promise<SavedSeat> {
  const known = playerKey();
  const key = await ensurePlayer(name);
  // First, since a seat that is given no name takes the player's.
  if (renamed && key && (known || name)) await briefly(api("PATCH /api/me", { token: key, body: { name } }));
  const { game, seat } = await send(key).catch((error) => {
    if (!key || !hasCode(error, "unauthorized")) throw error;
    // The refusal may be of the invite, in which case this fails too.
    return send(undefined).then((answer) => {
      dropKey(key);
      return answer;
    });
  });
  const mine = { id: game.id, color: seat.color, token: seat.token };
  if (renamed) save("name", name);
  if (key && key === playerKey() && !repeats) settleSeat(mine);
  return mine;
}
